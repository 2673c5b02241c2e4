//! Writes evaluations to the terminal, and to the files that were asked for.

use std::io::{self, Write};

use anyhow::Result;
use radsift_model::Verdict;
use radsift_text::{OffsetUnit, Offsets, Span};
use radsift_train::evaluate::Evaluation;
use radsift_train::render;
use serde::Serialize;

use super::{Args, Format};
use crate::{json, output, terminal};

#[derive(Serialize)]
struct PredictionLine<'a> {
    id: &'a str,
    condition: &'a str,
    method: &'a str,
    repeat: usize,
    label: bool,
    verdict: Verdict,
    score: f32,
    evidence: Vec<Span>,
}

pub fn write(args: &Args, evaluations: &[Evaluation]) -> Result<()> {
    let mut lines = Vec::new();
    evaluations.iter().try_for_each(|evaluation| json::write_line(&mut lines, evaluation))?;
    if let Some(path) = &args.json {
        output::write(path, &lines)?;
    }
    if let Some(path) = &args.html {
        output::write(path, render::html(evaluations, args.quote).as_bytes())?;
    }
    if let Some(path) = &args.predictions {
        output::write(path, &predictions(evaluations)?)?;
    }
    let mut out = io::stdout().lock();
    match args.format {
        Format::Json => out.write_all(&lines)?,
        Format::Table => {
            let text = evaluations.iter().map(render::text).collect::<Vec<_>>().join("\n");
            text.lines().try_for_each(|line| writeln!(out, "{}", terminal::safe(line)))?;
        }
    }
    Ok(())
}

fn predictions(evaluations: &[Evaluation]) -> Result<Vec<u8>> {
    let mut out = Vec::new();
    for Evaluation { condition, systems, .. } in evaluations {
        for (system, answer) in systems
            .iter()
            .flat_map(|system| system.predictions.iter().map(move |answer| (system, answer)))
        {
            let offsets = Offsets::new(&answer.report.text, OffsetUnit::CodePoints);
            let line = PredictionLine {
                id: &answer.report.id,
                condition,
                method: &system.name,
                repeat: answer.repeat,
                label: answer.label,
                verdict: answer.verdict,
                score: answer.score,
                evidence: answer.evidence.iter().map(|&span| offsets.from_bytes(span)).collect(),
            };
            json::write_line(&mut out, &line)?;
        }
    }
    Ok(out)
}
