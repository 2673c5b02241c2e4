//! Reads the sizes in a table whose header gives their unit: "Lobe  Size (mm)  Image".

use crate::token::measure::{Measure, number, value};
use crate::token::{Gap, Lexicon, TokenKind, Unit};
use crate::vocabulary::{Role, Traits, Value};

/// The most units in the name of a column.
const LONGEST_NAME: usize = 6;

/// Makes a size of each number in a column of lengths, and reads each row as one line.
pub(super) fn read_sizes(text: &str, units: &mut [Unit], lexicon: &Lexicon) {
    // The number of columns, and the index and scale of the first that holds lengths.
    let mut table: Option<(usize, usize, f32)> = None;
    for line in units.chunk_by_mut(|_, next| next.gap < Gap::Line) {
        let mut cells: Vec<&mut [Unit]> = match line.iter().any(|unit| unit.gap == Gap::Wide) {
            true => line.chunk_by_mut(|_, next| next.gap < Gap::Wide).collect(),
            false => Vec::new(),
        };
        let scale = |cell: &&mut [Unit]| {
            cell.iter().find_map(|unit| match value(unit, lexicon)? {
                Value::Mm(scale) => Some(scale),
                _ => None,
            })
        };
        let is_name = |cell: &&mut [Unit]| {
            cell.len() <= LONGEST_NAME
                && !cell.iter().any(|unit| unit.kind == TokenKind::Number || unit.is(Role::Stop))
        };
        let lengths =
            cells.iter().enumerate().find_map(|(at, cell)| Some((cells.len(), at, scale(cell)?)));
        let header = lengths.filter(|_| cells.iter().all(is_name));
        table = header.or(table.filter(|table| table.0 == cells.len()));
        let Some((_, column, scale)) = table else { continue };
        for unit in cells[column].iter_mut() {
            if let Some(number) = number(text, unit, lexicon) {
                unit.set_measure(Measure::size(number * scale));
            }
        }
        if header.is_some() {
            // The names of the columns are no findings.
            cells
                .iter_mut()
                .flat_map(|cell| cell.iter_mut())
                .for_each(|unit| unit.traits = Traits::NONE);
        }
        cells[1..].iter_mut().for_each(|cell| cell[0].gap = Gap::Space);
    }
}
