//! An evaluation for people to read.

mod chart;
mod html;
mod tables;

pub use html::html;

use crate::evaluate::Evaluation;
use tables::{Cell, Table};

/// Tables for a terminal, which are also Markdown. Only a table's first figures show intervals.
pub fn text(evaluation: &Evaluation) -> String {
    let mut out = format!("{}: {}\n", evaluation.condition, evaluation.summary());
    for table in tables::tables(evaluation) {
        out += &format!("\n{}\n\n{}", table.title, grid(&table));
        out.extend(table.note.map(|note| format!("\n{note}\n")));
    }
    out
}

fn grid(table: &Table) -> String {
    let words = |(column, Cell(text, interval)): (usize, &Cell)| match interval {
        Some(interval) if column == 1 || table.header[column] == "Sensitivity" => {
            format!("{text} ({interval})")
        }
        _ => text.clone(),
    };
    let mut rows = vec![table.header.clone()];
    rows.extend(table.rows.iter().map(|row| row.iter().enumerate().map(words).collect::<Vec<_>>()));
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table.header.len()).map(width).collect();
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("| {cell:width$} "));
        cells.collect::<String>() + "|\n"
    };
    rows.iter().map(line).collect()
}
