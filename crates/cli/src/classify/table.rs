//! Results as a table for a terminal.

use std::sync::OnceLock;

use radsift_formats::export::{remarks, step_words};
use radsift_formats::{Report, Screened};
use radsift_model::{Assessment, Coverage, Label, Screening, Verdict};

use crate::terminal::{safe, write_row};

/// The longest of the verdicts.
const VERDICT_WIDTH: usize = "nothing flagged".len();

/// A longer id pushes its own row out of line, not every row.
const MOST_WIDTH: usize = 48;

/// The characters of a sentence that are shown.
const QUOTE_LENGTH: usize = 300;

/// Rows are written as they come, so the first reports set the columns' widths.
#[derive(Default)]
pub struct Table {
    widths: OnceLock<Vec<usize>>,
}

impl Table {
    pub fn write_header(&self, out: &mut Vec<u8>, conditions: &[String], first: &[Report]) {
        let mut names = ["ID", "PATIENT", "DATE"].map(String::from).to_vec();
        let widest = |column: usize| {
            first.iter().map(|report| identity(report)[column].chars().count()).max()
        };
        let mut widths: Vec<_> = (0..names.len())
            .map(|at| widest(at).unwrap_or(0).clamp(names[at].len(), MOST_WIDTH))
            .collect();
        names.extend(conditions.iter().map(|name| name.to_uppercase()));
        widths.extend(conditions.iter().map(|name| name.chars().count().max(VERDICT_WIDTH)));
        write_row(out, names, self.widths.get_or_init(|| widths));
    }

    pub fn write(&self, out: &mut Vec<u8>, report: &Report, screened: &Screened) {
        let Screening { assessments, steps, .. } = &screened.screening;
        let notes = remarks(report, &screened.flags_removed)
            .into_iter()
            .map(|remark| format!("({remark})"));
        let cells = identity(report).into_iter().chain(assessments.iter().map(verdict));
        write_row(out, cells.chain(notes), self.widths.get().map_or(&[], Vec::as_slice));
        let flags = assessments.iter().filter(|assessment| assessment.verdict == Verdict::Flagged);
        let flags = flags.map(|flag| format!("{}: {}", heading(flag), quote(flag, &report.text)));
        let steps = steps.iter().map(|step| format!("step: {}", step_words(step, &report.text)));
        for line in flags.chain(steps) {
            out.extend(safe(&format!("  {line}")).as_bytes());
            out.push(b'\n');
        }
    }
}

fn identity(report: &Report) -> [String; 3] {
    let date = report.date.map(|date| date.to_string());
    [Some(report.id.clone()), report.patient.clone(), date]
        .map(|value| value.unwrap_or_else(|| "-".to_owned()))
}

/// Such as "elsewhere (kidney, 32 mm)".
fn heading(flag: &Assessment) -> String {
    let sites = flag.sites.iter().filter(|site| ***site != *flag.condition).cloned();
    let size = flag.size_mm.map(|mm| format!("{mm} mm"));
    let facts: Vec<_> = sites.chain(size).chain(flag.category.clone()).collect();
    match facts.is_empty() {
        true => flag.condition.to_string(),
        false => format!("{} ({})", flag.condition, facts.join(", ")),
    }
}

/// The strongest reason for a flag, on one line.
fn quote(flag: &Assessment, text: &str) -> String {
    let strongest = flag.evidence.iter().find(|evidence| evidence.label == Label::Positive);
    let mut quote = strongest.map(|evidence| evidence.span.on_one_line(text)).unwrap_or_default();
    if let Some((end, _)) = quote.char_indices().nth(QUOTE_LENGTH) {
        quote.replace_range(end.., "…");
    }
    quote
}

fn verdict(assessment: &Assessment) -> String {
    match (assessment.verdict, assessment.coverage) {
        (Verdict::Flagged, _) => format!("FLAGGED {:.2}", assessment.score),
        (Verdict::NotFlagged, Coverage::Partial) => "partly covered".to_owned(),
        (Verdict::NotFlagged, _) => "nothing flagged".to_owned(),
        (Verdict::NotAssessed, Coverage::NotEnglish) => "not English".to_owned(),
        (Verdict::NotAssessed, Coverage::Unread) => "partly unread".to_owned(),
        (Verdict::NotAssessed, _) => "not assessed".to_owned(),
    }
}
