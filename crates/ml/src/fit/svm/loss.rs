//! The squared hinge loss ½ Σᵢ cᵢ max(0, mᵢ − yᵢ oᵢ)², where oᵢ = fᵢ + b is example i's output.

use crate::fit::Example;

/// max(0, m − y o): how far inside the margin an example is.
pub(super) fn shortfall(example: &Example, output: f64) -> f64 {
    (example.margin - example.sign() * output).max(0.0)
}

/// The t ≥ 0 that minimises loss(outputs + t moves) + `linear` t + ½ `quadratic` t².
///
/// The derivative is piecewise linear, with a bend wherever an example crosses the margin. Each
/// round finds the root of the current piece, and is done if that root lies on the piece.
pub(super) fn line_search(
    examples: &[Example],
    outputs: &[f64],
    moves: &[f64],
    (linear, quadratic): (f64, f64),
) -> f64 {
    let (mut low, mut step, mut high) = (0.0, 0.0, f64::INFINITY);
    for _ in 0..100 {
        let (mut intercept, mut curvature) = (linear, quadratic);
        for ((example, output), change) in examples.iter().zip(outputs).zip(moves) {
            let inside = example.sign() * (output + step * change) < example.margin;
            let weight = if inside { example.cost * change } else { 0.0 };
            intercept += weight * (output - example.target());
            curvature += weight * change;
        }
        let root = -intercept / curvature;
        if root == step || !root.is_finite() {
            break;
        }
        *(if root > step { &mut low } else { &mut high }) = step;
        if low == high {
            break;
        }
        step = if low < root && root < high { root } else { 0.5 * (low + high) };
    }
    step
}
