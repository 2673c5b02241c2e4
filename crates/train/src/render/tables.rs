//! An evaluation as tables, which the terminal and the HTML report both show.

use radsift_ml::Estimate;
use radsift_ml::fit::stats::Test;

use crate::evaluate::{Curve, Evaluation, Metrics, System};

const SWEEP_SCORES: [f64; 7] = [0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95];

pub(super) struct Table {
    pub title: String,
    pub note: Option<String>,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

/// A text, and perhaps the interval that goes with it.
pub(super) struct Cell(pub String, pub Option<String>);

type Level = for<'a> fn(&'a System) -> Option<&'a Metrics>;

pub(super) fn tables(evaluation: &Evaluation) -> Vec<Table> {
    let systems = &evaluation.systems;
    let levels: [(&str, Level); 4] = [
        ("Reports", |system| Some(&system.report)),
        ("Patients", |system| system.patient.as_ref()),
        ("Positive sentences", |system| system.sentence.as_ref()),
        ("Important negative sentences", |system| system.negative_sentence.as_ref()),
    ];
    let mut tables: Vec<Table> = levels.map(|(title, level)| metrics(title, systems, level)).into();
    tables.push(false_alarms(systems));
    tables.extend(evaluation.best().first().map(|system| sweep(system)));
    tables.extend(evaluation.curves.iter().map(curve));
    tables.retain(|table| !table.rows.is_empty());
    tables
}

fn table(
    title: impl Into<String>,
    header: &[&str],
    rows: impl Iterator<Item = Vec<Cell>>,
) -> Table {
    let header = header.iter().map(|&name| name.to_owned()).collect();
    Table { title: title.into(), note: None, header, rows: rows.collect() }
}

fn plain(text: impl ToString) -> Cell {
    Cell(text.to_string(), None)
}

fn figure(value: f64) -> Cell {
    plain(format!("{value:.3}"))
}

fn estimate(estimate: Option<Estimate>) -> Cell {
    estimate.map_or(plain("-"), |Estimate { value, interval }| {
        Cell(format!("{value:.3}"), Some(format!("{:.2}-{:.2}", interval.low, interval.high)))
    })
}

fn p_value(test: Option<Test>) -> String {
    test.map_or(
        "-".into(),
        |test| if test.p < 0.001 { "<0.001".into() } else { format!("{:.3}", test.p) },
    )
}

fn metrics(title: &str, systems: &[System], level: Level) -> Table {
    let row = |system: &System| {
        let m = level(system)?;
        let figures = [
            Some(m.macro_f1),
            Some(m.kappa),
            Some(m.f1),
            m.sensitivity,
            m.ppv,
            m.specificity,
            m.npv,
        ];
        Some([plain(&system.name)].into_iter().chain(figures.map(estimate)).collect())
    };
    let header = ["Method", "Macro-F1", "Kappa", "F1", "Sensitivity", "PPV", "Specificity", "NPV"];
    table(title, &header, systems.iter().filter_map(row))
}

fn false_alarms(systems: &[System]) -> Table {
    let row = |system: &System| {
        let alarms = system.false_alarms?;
        Some(vec![
            plain(&system.name),
            plain(alarms.after_alert),
            plain(alarms.early),
            plain(alarms.other),
        ])
    };
    let header = ["Method", "After an earlier alert", "Before a positive report", "Other"];
    table("False alarms, over all repeats", &header, systems.iter().filter_map(row))
}

fn sweep(system: &System) -> Table {
    let row = |score: f64| {
        let counts = system.sweep.iter().take_while(|point| point.score >= score).last()?.counts;
        let shares = [counts.sensitivity(), counts.ppv(), counts.specificity()]
            .map(|share| figure(share.value()));
        Some(
            [plain(format!("{score:.2}")), figure(counts.macro_f1())]
                .into_iter()
                .chain(shares)
                .collect(),
        )
    };
    let header = ["Score at least", "Macro-F1", "Sensitivity", "PPV", "Specificity"];
    let note = format!(
        "Average precision {:.3}, ROC area {:.3}.",
        system.average_precision, system.roc_auc
    );
    let rows = SWEEP_SCORES.into_iter().filter_map(row);
    Table {
        note: Some(note),
        ..table(format!("Other thresholds for {}", system.name), &header, rows)
    }
}

fn curve(curve: &Curve) -> Table {
    let rows = curve.points.iter().map(|point| {
        let [first, second] = point.macro_f1;
        let gain = plain(format!("{:+.3}", first.value - second.value));
        vec![
            plain(point.size),
            estimate(Some(first)),
            estimate(Some(second)),
            gain,
            plain(p_value(point.test)),
        ]
    });
    let mut note =
        format!("Mean of {} samples; p is from a two-sided paired t-test.", curve.samples);
    if let Some(test) = curve.correlation {
        let p = p_value(Some(test));
        note +=
            &format!(" Pearson's r between size and macro-F1 is {:.2} (p {p}).", test.statistic);
    }
    if let Some(saving) = curve.saving {
        let (suggested, random) = (saving.suggested, saving.random);
        note += &format!(
            " Suggestions reach macro-F1 {:.3} with {suggested} labels, random picks with {random}.",
            saving.macro_f1
        );
    }
    let header = [curve.kind.size(), &curve.names[0], &curve.names[1], "Difference", "p"];
    Table { note: Some(note), ..table(curve.kind.title(), &header, rows) }
}
