//! The HTML report: one file, with no script and nothing to fetch.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::{Axis, Chart, Series};
use super::tables::{self, Cell, Table};
use crate::evaluate::{Curve, Evaluation, Prediction, System};

/// More lines than this cannot be told apart.
const MOST_SERIES: usize = 5;

/// The report on some evaluations. It holds no report's text or id unless `quote` is set.
pub fn html(evaluations: &[Evaluation], quote: bool) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "radsift evaluation" }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { main {
                @for evaluation in evaluations {
                    h1 { "Evaluation: " (evaluation.condition) }
                    p { (evaluation.summary()) }
                    div.charts {
                        @for curve in &evaluation.curves { (learning_curve(curve)) }
                        @if !evaluation.systems.is_empty() { (system_charts(&evaluation.best())) }
                    }
                    @for each in tables::tables(evaluation) { (table(&each)) }
                    @if let Some(system) = evaluation.best().first().filter(|_| quote) { (mistakes(system)) }
                }
            } }
        }
    };
    page.into_string()
}

fn table(table: &Table) -> Markup {
    html! {
        h2 { (table.title) }
        @if let Some(note) = &table.note { p { (note) } }
        div.scroll tabindex="0" { table {
            thead { tr { @for name in &table.header { th scope="col" { (name) } } } }
            tbody { @for row in &table.rows { tr {
                @for Cell(text, interval) in row { td { (text) @if let Some(interval) = interval { small { (interval) } } } }
            } } }
        } }
    }
}

fn learning_curve(curve: &Curve) -> Markup {
    let series = |index: usize| {
        let estimates =
            || curve.points.iter().map(move |point| (point.size as f64, point.macro_f1[index]));
        Series {
            name: &curve.names[index],
            points: estimates().map(|(size, f1)| (size, f1.value)).collect(),
            band: estimates().map(|(_, f1)| (f1.interval.low, f1.interval.high)).collect(),
        }
    };
    let series = vec![series(0), series(1)];
    let x = Axis::covering(curve.kind.size(), curve.points.iter().map(|point| point.size as f64));
    let y = Axis::covering(
        "Macro-F1",
        series.iter().flat_map(|line| &line.band).flat_map(|band| [band.0, band.1]),
    );
    Chart { title: curve.kind.title(), x, y, series, diagonal: false }.draw()
}

/// Plots of the best few systems, which come first.
fn system_charts(systems: &[&System]) -> Markup {
    let line = |name, points| Series { name, points, band: Vec::new() };
    let each = |points: fn(&System) -> Vec<(f64, f64)>| {
        systems.iter().take(MOST_SERIES).map(|system| line(&system.name, points(system))).collect()
    };
    let chart = |title: &str, x, y, series, diagonal| {
        Chart { title, x: Axis::unit(x), y: Axis::unit(y), series, diagonal }.draw()
    };
    let precision = each(|system| {
        system
            .sweep
            .iter()
            .map(|point| (point.counts.sensitivity().value(), point.counts.ppv().value()))
            .collect()
    });
    let calibration =
        each(|system| system.calibration.iter().map(|bin| (bin.score, bin.positive)).collect());
    let sweep = &systems[0].sweep;
    let thresholds = vec![
        line(
            "Sensitivity",
            sweep.iter().map(|point| (point.score, point.counts.sensitivity().value())).collect(),
        ),
        line("PPV", sweep.iter().map(|point| (point.score, point.counts.ppv().value())).collect()),
        line(
            "Macro-F1",
            sweep.iter().map(|point| (point.score, point.counts.macro_f1())).collect(),
        ),
    ];
    html! {
        (chart("Precision and recall", "Recall (sensitivity)", "Precision (PPV)", precision, false))
        (chart("Calibration", "Mean score", "Share that is positive", calibration, true))
        (chart(&format!("Threshold sweep for {}", systems[0].name), "Score at least", "", thresholds, false))
    }
}

fn mistakes(system: &System) -> Markup {
    let wrong = |answer: &&Prediction| answer.repeat == 0 && answer.label != answer.flagged();
    let mut wrong: Vec<&Prediction> = system.predictions.iter().filter(wrong).collect();
    wrong.sort_by_key(|answer| !answer.label);
    html! {
        h2 { "Mistakes of " (system.name) }
        p { "This section quotes reports. Handle the file as you would the reports themselves." }
        @for answer in wrong {
            details {
                summary {
                    @if answer.label { "Missed: " } @else { "False alarm: " }
                    (answer.report.id) ", score " (format!("{:.2}", answer.score))
                }
                blockquote { (marked(answer)) }
            }
        }
    }
}

fn marked(answer: &Prediction) -> Markup {
    let text = &answer.report.text;
    let mut spans = answer.evidence.clone();
    spans.sort_by_key(|span| span.start);
    let starts: Vec<usize> =
        [0].into_iter().chain(spans.iter().map(|span| span.end as usize)).collect();
    html! {
        @for (span, &start) in spans.iter().zip(&starts) { (text[start..span.start as usize]) mark { (span.of(text)) } }
        (text[starts[spans.len()]..])
    }
}
