//! Reads LIBSVM files: a label, then INDEX:VALUE pairs, on each line.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use radsift_ml::fit::{Example, Rows};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

const MAX_BYTES: u64 = 1 << 30;
/// Values are held in single precision, so their squares must stay well inside its range.
const MAX_VALUE: f32 = 1e12;

/// The rows of the file, or of standard input for `-`, and those of them that are labelled.
pub fn read(path: &Path) -> Result<(Rows, Vec<Example>)> {
    let too_large = || format!("the file is larger than the limit of {MAX_BYTES} bytes");
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        let file = File::open(path)?;
        ensure!(file.metadata()?.len() <= MAX_BYTES, too_large());
        Box::new(file)
    };
    let mut bytes = Vec::new();
    ensure!(source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 <= MAX_BYTES, too_large());
    parse(&encoding_rs::UTF_8.decode(&bytes).0)
}

fn parse(text: &str) -> Result<(Rows, Vec<Example>)> {
    let lines: Vec<&str> = text.lines().flat_map(|line| line.split('\r')).collect();
    let parsed: Vec<_> = lines.par_iter().map(|line| parse_line(line)).collect();
    let (mut rows, mut examples) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(parsed) {
        if let Some(Line { label, entries }) = line.with_context(|| format!("line {number}"))? {
            examples.extend(label.map(|positive| Example::new(rows.len(), positive)));
            rows.push(entries);
        }
    }
    ensure!(!rows.is_empty(), "the file has no rows");

    // Indices may be hashes, so columns are numbered by rank.
    let indices: FxHashSet<u32> = rows.iter().flatten().map(|entry| entry.0).collect();
    let mut indices: Vec<u32> = indices.into_iter().collect();
    indices.sort_unstable();
    let ranks: rustc_hash::FxHashMap<u32, u32> = indices.into_iter().zip(0..).collect();
    let ranked =
        |row: Vec<(u32, f32)>| row.into_iter().map(|(index, value)| (ranks[&index], value));
    Ok((Rows::real(ranks.len(), rows.into_iter().map(ranked)), examples))
}

struct Line {
    label: Option<bool>,
    entries: Vec<(u32, f32)>,
}

/// `None` for an empty line or a comment. Errors quote no text: the file might be a report.
fn parse_line(line: &str) -> Result<Option<Line>> {
    let mut fields = line.split('#').next().unwrap_or_default().split_whitespace();
    let label = match fields.next().map(str::parse::<f64>) {
        None => return Ok(None),
        Some(Ok(0.0)) => None,
        Some(Ok(label @ (1.0 | -1.0))) => Some(label > 0.0),
        Some(_) => bail!("it must start with the label +1, -1, or 0 for unlabelled"),
    };
    let entry = |(place, field): (usize, &str)| {
        let pair =
            field.split_once(':').and_then(|(i, v)| i.parse().ok().zip(v.parse::<f32>().ok()));
        let (index, value) =
            pair.with_context(|| format!("field {place} is not INDEX:VALUE, such as 12:0.5"))?;
        ensure!(value.abs() <= MAX_VALUE, "the value {value:e} is not within ±{MAX_VALUE:e}");
        Ok((index, value))
    };
    let mut entries: Vec<(u32, f32)> = (2..).zip(fields).map(entry).collect::<Result<_>>()?;
    entries.sort_unstable_by_key(|entry| entry.0);
    if let Some(pair) = entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        bail!("the index {} is given twice", pair[0].0);
    }
    Ok(Some(Line { label, entries }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_untidy_file_reads_as_the_clean_one() {
        let clean = parse("+1 1:0.5 2:1\n0\n-1 2:3\n").unwrap();
        assert_eq!(clean.1, [Example::new(0, true), Example::new(2, false)]);
        let untidy = "# title\r\n\r\n1.0\t4000000000:1  0:5e-1 # note\r\n0\r-1 4000000000:3 ";
        assert_eq!(parse(untidy).unwrap(), clean);
    }

    #[test]
    fn an_error_names_the_line_and_the_cause() {
        for (text, message) in [
            ("1 1:1\n\n2 1:1", "line 3: it must start with the label"),
            ("1 1:1 2:0,5", "line 1: field 3 is not INDEX:VALUE"),
            ("1 1:nan", "line 1: the value NaN is not within"),
            ("1 7:1 7:2", "line 1: the index 7 is given twice"),
            ("\n", "the file has no rows"),
        ] {
            let error = format!("{:#}", parse(text).unwrap_err());
            assert!(error.starts_with(message), "{error}");
        }
    }
}
