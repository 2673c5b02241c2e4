//! Results as CSV, one row for each report.

use std::sync::Arc;

use csv::{QuoteStyle, Terminator, WriterBuilder};
use radsift_model::{Assessment, Label, Verdict};
use radsift_text::{FactKind, Step};

use super::step_words;
use crate::Report;

/// Put this first in a file that is meant for Excel, which otherwise takes UTF-8 for a local
/// encoding.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The columns of each condition.
const PARTS: [&str; 7] = ["verdict", "score", "size_mm", "evidence", "advice", "category", "sites"];

/// Appends the column names for these conditions, followed by the caller's `extra` ones.
pub fn write_header<'a>(
    out: &mut Vec<u8>,
    conditions: impl IntoIterator<Item = &'a str>,
    extra: &[&str],
) {
    let of_condition = |name| PARTS.map(|part| format!("{name}_{part}"));
    let mut results: Vec<_> = conditions.into_iter().flat_map(of_condition).collect();
    results.push("steps".to_owned());
    let fixed = ["id", "patient", "date", "exam", "notes"];
    write_row(
        out,
        fixed.into_iter().chain(results.iter().map(String::as_str)).chain(extra.iter().copied()),
    );
}

/// Appends one report's row, followed by the caller's `extra` cells. Spans count bytes.
pub fn write_result(
    out: &mut Vec<u8>,
    report: &Report,
    assessments: &[Assessment],
    steps: &[Step],
    flags_removed: &[Arc<str>],
    extra: &[&str],
) {
    let date = report.date.map(|date| date.to_string()).unwrap_or_default();
    let notes = remarks(report, flags_removed).join("; ");
    let [patient, exam] =
        [&report.patient, &report.exam].map(|value| value.as_deref().unwrap_or_default());
    let mut results: Vec<_> =
        assessments.iter().flat_map(|assessment| cells(assessment, &report.text)).collect();
    let steps: Vec<_> = steps.iter().map(|step| step_words(step, &report.text)).collect();
    results.push(steps.join(" | "));
    let fixed = [&*report.id, patient, &date, exam, &notes];
    write_row(
        out,
        fixed.into_iter().chain(results.iter().map(String::as_str)).chain(extra.iter().copied()),
    );
}

/// All that a reader of a report's result should know of its text, in words.
pub fn remarks(report: &Report, flags_removed: &[Arc<str>]) -> Vec<String> {
    let notes = report.notes.iter().map(|note| note.words().to_owned());
    let removed =
        flags_removed.iter().map(|name| format!("a later version removed the {name} flag"));
    notes.chain(removed).chain(report.unread.iter().map(ToString::to_string)).collect()
}

fn cells(assessment: &Assessment, text: &str) -> [String; PARTS.len()] {
    let verdict = match assessment.verdict {
        Verdict::Flagged => "flagged",
        Verdict::NotFlagged => "not_flagged",
        Verdict::NotAssessed => "not_assessed",
    };
    let facts = if assessment.verdict == Verdict::Flagged { &assessment.facts[..] } else { &[] };
    let advice = facts.iter().filter(|fact| matches!(fact.kind, FactKind::Advice(_)));
    let positive = assessment.evidence.iter().filter(|evidence| evidence.label == Label::Positive);
    [
        verdict.to_owned(),
        format!("{:.3}", assessment.score),
        assessment.size_mm.map(|mm| mm.to_string()).unwrap_or_default(),
        quote(positive.map(|evidence| evidence.span.of(text))),
        quote(advice.map(|fact| fact.span.of(text))),
        assessment.category.clone().unwrap_or_default(),
        assessment.sites.join(" | "),
    ]
}

/// Passages of a report on one line.
fn quote<'a>(passages: impl Iterator<Item = &'a str>) -> String {
    passages
        .map(|passage| passage.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join(" | ")
}

/// Appends one row of CSV. A cell that a spreadsheet would run as a formula gets a leading
/// apostrophe.
pub fn write_row<'a>(out: &mut Vec<u8>, cells: impl IntoIterator<Item = &'a str>) {
    WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .quote_style(QuoteStyle::Never)
        .from_writer(out)
        .write_record(cells.into_iter().map(guarded))
        .expect("one row always fits in memory");
}

/// A cell that a spreadsheet keeps whole and as text.
///
/// Spreadsheets also split at semicolons and tabs, where a formula could then start. The csv crate
/// cannot be told to quote for both, so the quotes are added here.
fn guarded(cell: &str) -> String {
    let is_unseen = |c: char| c.is_whitespace() || c.is_control();
    let is_formula = cell
        .trim_start_matches(is_unseen)
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let drives_terminal = |c: char| c.is_control() && !matches!(c, '\t' | '\r' | '\n');
    let mut text = cell.replace(drives_terminal, " ");
    if is_formula {
        text.insert(0, '\'');
    }
    if text.contains([',', ';', '"', '\t', '\r', '\n']) {
        text = format!("\"{}\"", text.replace('"', "\"\""));
    }
    text
}
