//! Draws the Learn view's reports from labelled JSON Lines.
//!
//!     cargo run --example sample < composed.jsonl > lesson.jsonl

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};

use anyhow::Result;
use radsift_model::Condition;
use serde_json::Value;

/// Enough for the longest learning curve, and few enough to keep the course quick and small.
const REPORTS: usize = 700;
/// At a hospital's prevalence, the 20 labels that start a curve would often hold no positive.
const LEAST_POSITIVE: usize = 110;

fn main() -> Result<()> {
    let rows = serde_json::Deserializer::from_reader(io::stdin().lock()).into_iter();
    let mut rows: Vec<Value> = rows.collect::<Result<_, _>>()?;
    fastrand::Rng::with_seed(1).shuffle(&mut rows);

    let mut chosen = BTreeSet::new();
    for condition in Condition::shipped() {
        let positive = (0..rows.len()).filter(|&at| rows[at]["labels"][&condition.name] == true);
        chosen.extend(positive.take(LEAST_POSITIVE));
    }
    for at in 0..rows.len() {
        if chosen.len() < REPORTS {
            chosen.insert(at);
        }
    }
    let mut out = BufWriter::new(io::stdout().lock());
    chosen.into_iter().try_for_each(|at| writeln!(out, "{}", rows[at]))?;
    Ok(out.flush()?)
}
