//! Samples a function over the picture, and outlines where it is positive.

use contour::ContourBuilder;
use radsift_model::tutorial::{PICTURE, Spot};

/// Evenly spaced spots that reach one step past the picture, so that outlines close out of sight.
pub(crate) struct Lattice {
    step: i16,
    columns: i16,
    rows: i16,
}

impl Lattice {
    pub fn new(step: i16) -> Self {
        Self { step, columns: PICTURE.0 / step + 3, rows: PICTURE.1 / step + 3 }
    }

    /// Row by row.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let Self { step, columns, rows } = *self;
        (0..columns * rows).map(move |at| ((at % columns - 1) * step, (at / columns - 1) * step))
    }

    /// The outlines of where `values`, one for each spot, are above 0.
    pub fn outlines(&self, values: &[f64]) -> Vec<Vec<Spot>> {
        let lines = ContourBuilder::new(self.columns as usize, self.rows as usize, true)
            .lines(values, &[0.0])
            .expect("there is a value for each spot");
        // Marching squares puts each value in the middle of a unit cell.
        let pixel = |cell: f64| ((cell - 1.5) * f64::from(self.step)).round() as i16;
        let rings = lines.iter().flat_map(|line| line.geometry());
        rings.map(|ring| corners(ring.coords().map(|at| (pixel(at.x), pixel(at.y))))).collect()
    }
}

/// A line without the spots that lie straight between their neighbours.
fn corners(line: impl Iterator<Item = Spot>) -> Vec<Spot> {
    let mut kept: Vec<Spot> = Vec::new();
    for next in line {
        if let [.., before, last] = kept[..] {
            let turn = |a: Spot, b: Spot| i32::from(a.0 - last.0) * i32::from(b.1 - last.1);
            if turn(before, next) == turn(next, before) {
                kept.pop();
            }
        }
        kept.push(next);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disc_is_outlined_by_its_circle() {
        let depth = |(x, y): Spot| 100.0 - f64::from(x - 250).hypot(f64::from(y - 170));
        let lattice = Lattice::new(12);
        let outlines = lattice.outlines(&lattice.spots().map(depth).collect::<Vec<_>>());
        assert!(outlines.len() == 1 && outlines[0].len() > 20);
        assert!(outlines[0].iter().all(|&spot| depth(spot).abs() < 1.0));
    }
}
