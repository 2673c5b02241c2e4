//! Composes the bundled models' training reports from the parts in `corpus/`, as JSON Lines.
//!
//!     cargo run --example compose corpus > reports.jsonl
//!
//! With `--wording` after the folder, it prints the weights of words that tell stock text instead.

mod bank;
mod report;
mod wording;

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use bank::{Bank, Finding, Study};
use fastrand::Rng;
use radsift_model::Condition;
use serde_json::{Value, json};

/// Findings are dealt into groups, and a report draws on one group alone. The group is given as the
/// patient, so that folds hold findings apart, and not only the reports made of them.
const GROUPS: usize = 60;
/// The conditions that are rare in a hospital's stream, and the organs that they are found in.
const RARE: [&str; 3] = ["liver", "lung", "fungal"];
const ORGANS_AT_RISK: [&str; 2] = ["lung", "sinus"];
/// In how many reports a finding comes first, if it flags a rare condition and if not. The bank has
/// far more near misses than a hospital's stream, and they would teach a model to doubt its rules.
const USES: (usize, usize) = (3, 1);
/// The reports with no finding bring the prevalence down towards a general hospital's.
const NORMAL_PER_GROUP: usize = 80;
const MOST_FURTHER_FINDINGS: usize = 2;

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).context("name the folder of parts")?);
    let mut bank = Bank::default();
    bank.read(&folder)?;
    if std::env::args_os().nth(2).is_some_and(|option| option == "--wording") {
        return Ok(io::stdout().write_all(wording::learn(&bank)?.as_bytes())?);
    }
    let conditions = Condition::shipped();
    let random = &mut Rng::with_seed(1);
    let mut findings: Vec<&Finding> = bank.finding.iter().collect();
    random.shuffle(&mut findings);

    let mut out = BufWriter::new(io::stdout().lock());
    for (number, report) in bank.report.iter().enumerate() {
        let label = |known: &Condition| (known.name.clone(), report.flags.contains(&known.name));
        let labels: BTreeMap<String, bool> = conditions.iter().map(label).collect();
        writeln!(
            out,
            "{}",
            json!({"id": format!("whole-{number}"), "text": report.text, "labels": labels})
        )?;
    }
    for (number, group) in findings.chunks(findings.len().div_ceil(GROUPS)).enumerate() {
        let uses = |finding: &Finding| if finding.flags(&RARE) { USES.0 } else { USES.1 };
        let firsts = group.iter().flat_map(|&finding| vec![Some(finding); uses(finding)]);
        for (index, first) in firsts.chain([None; NORMAL_PER_GROUP]).enumerate() {
            let Some(study) = choose_study(&bank, first, random) else { continue };
            let findings =
                first.map(|first| with_others(first, group, study, random)).unwrap_or_default();
            let mut row = labelled(&report::write(&bank, study, &findings, random), &conditions)?;
            row["id"] = format!("composed-{number}-{index}").into();
            row["patient"] = format!("group-{number}").into();
            writeln!(out, "{row}")?;
        }
    }
    Ok(out.flush()?)
}

fn shows(study: &Study, finding: &Finding) -> bool {
    study.organs.contains(&finding.organ) && finding.modality.contains(&study.modality)
}

/// A study that can show the finding, by its share of the stream.
fn choose_study<'a>(
    bank: &'a Bank,
    finding: Option<&Finding>,
    random: &mut Rng,
) -> Option<&'a Study> {
    let fitting =
        bank.study.iter().filter(|study| finding.is_none_or(|finding| shows(study, finding)));
    random.choice(fitting.flat_map(|study| vec![study; study.share]).collect::<Vec<_>>())
}

/// A finding, and others of other organs that change none of its labels, nor it theirs.
fn with_others<'a>(
    first: &'a Finding,
    group: &[&'a Finding],
    study: &Study,
    random: &mut Rng,
) -> Vec<&'a Finding> {
    let mut chosen = vec![first];
    for _ in 0..random.usize(..=MOST_FURTHER_FINDINGS) {
        let fits = |other: &&Finding| {
            // A history of neutropenia would make any lung nodule a reason to suspect fungus.
            let is_at_risk =
                first.history.is_some() && ORGANS_AT_RISK.contains(&other.organ.as_str());
            shows(study, other)
                && chosen.iter().all(|finding| finding.organ != other.organ)
                && other.history.is_none()
                && other.addendum.is_none()
                && !other.flags(&RARE)
                && !is_at_risk
        };
        let others: Vec<_> = group.iter().copied().filter(fits).collect();
        chosen.extend(random.choice(others));
    }
    chosen
}

/// A row with the text of `marked`, and the labels and evidence that its marks give.
fn labelled(marked: &str, conditions: &[Condition]) -> Result<Value> {
    let mut labels: BTreeMap<&str, bool> =
        conditions.iter().map(|known| (&*known.name, false)).collect();
    let mut pieces = marked.split('{');
    let (mut text, mut evidence) = (pieces.next().unwrap_or_default().to_owned(), Vec::new());
    for piece in pieces {
        let (names, rest) = piece.split_once('|').context("a mark has no bar")?;
        let (sentence, after) = rest.split_once('}').context("a mark has no end")?;
        let start = text.chars().count();
        let end = start + sentence.chars().count();
        for name in names.to_lowercase().split(',') {
            if let Some(label) = labels.get_mut(name) {
                *label = true;
                evidence.push(
                    json!({"condition": name, "label": "positive", "start": start, "end": end}),
                );
            }
        }
        text.extend([sentence, after]);
    }
    Ok(json!({"text": text, "labels": labels, "evidence": evidence}))
}

/// The text with no marks.
fn unmarked(marked: &str) -> String {
    let pieces =
        marked.split('{').map(|piece| piece.split_once('|').map_or(piece, |(_, rest)| rest));
    pieces.collect::<String>().replace('}', "")
}
