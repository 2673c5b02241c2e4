//! Reads the sizes in a table by its header: "Lobe  Size (mm)  Image", "Lesion  Prior  Current".

use crate::token::measure::{Measure, number, value};
use crate::token::{Gap, Lexicon, TokenKind, Unit};
use crate::vocabulary::{Role, Traits, Value};

/// The most units in the name of a column.
const LONGEST_NAME: usize = 6;

/// What a column's name says of its cells.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    /// Lengths in a unit of so many millimetres.
    Lengths(f32),
    /// What an earlier study found.
    Earlier,
    Other,
}

/// Makes a size of each number in a column of lengths and of none in a column of earlier ones, and
/// reads each row as one line. Returns the units that start or follow a row, where no line is wrapped.
pub(super) fn read_sizes(text: &str, units: &mut [Unit], lexicon: &Lexicon) -> Vec<usize> {
    let (mut columns, mut edges, mut end) = (Vec::<Column>::new(), Vec::new(), 0);
    for line in units.chunk_by_mut(|_, next| next.gap < Gap::Line) {
        let start = end;
        end += line.len();
        if line[1..].iter().all(|unit| unit.gap != Gap::Wide) {
            columns.clear();
            continue;
        }
        let mut cells: Vec<&mut [Unit]> =
            line.chunk_by_mut(|_, next| next.gap < Gap::Wide).collect();
        if let Some(named) = header(&cells, lexicon) {
            columns = named;
            // The names of the columns are no findings.
            cells
                .iter_mut()
                .flat_map(|cell| cell.iter_mut())
                .for_each(|unit| unit.traits = Traits::NONE);
        } else if columns.is_empty() || !(columns.len()..=columns.len() + 1).contains(&cells.len())
        {
            columns.clear();
            continue;
        }
        // The first column often has no name.
        for (cell, column) in cells.iter_mut().rev().zip(columns.iter().rev()) {
            for unit in cell.iter_mut() {
                match (*column, number(text, unit, lexicon)) {
                    (Column::Lengths(scale), Some(number)) => {
                        unit.set_measure(Measure::size(number * scale))
                    }
                    (Column::Earlier, _) => (unit.measure, unit.traits) = (None, Traits::NONE),
                    _ => {}
                }
            }
        }
        cells[1..].iter_mut().for_each(|cell| cell[0].gap = Gap::Space);
        edges.extend([start, end]);
    }
    edges
}

/// The columns, if these cells are names and any says what its column holds.
fn header(cells: &[&mut [Unit]], lexicon: &Lexicon) -> Option<Vec<Column>> {
    // Of the columns that dates name, the last is this study's, unless one is called so.
    let latest =
        cells.iter().rposition(|cell| cell[0].kind == TokenKind::Date || cell[0].is(Role::Now));
    let column = |(at, cell): (usize, &&mut [Unit])| {
        let is_prose = |unit: &Unit| {
            unit.kind == TokenKind::Number || unit.is(Role::Stop | Role::Colon | Role::Verb)
        };
        let scale = cell.iter().find_map(|unit| match value(unit, lexicon)? {
            Value::Mm(scale) => Some(scale),
            _ => None,
        });
        match scale {
            _ if cell.len() > LONGEST_NAME || cell.iter().any(is_prose) => None,
            _ if at > 0 && cell.iter().any(|unit| unit.is(Role::Earlier)) => Some(Column::Earlier),
            _ if cell[0].kind == TokenKind::Date && Some(at) != latest => Some(Column::Earlier),
            Some(scale) => Some(Column::Lengths(scale)),
            None => Some(Column::Other),
        }
    };
    let columns: Vec<Column> = cells.iter().enumerate().map(column).collect::<Option<_>>()?;
    columns.iter().any(|&column| column != Column::Other).then_some(columns)
}
