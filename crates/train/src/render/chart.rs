//! Line charts as inline SVG.

use maud::{Markup, html};

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 320.0;
const LEFT: f64 = 52.0;
const RIGHT: f64 = 18.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 46.0;
/// Longer series are drawn as bare lines.
const MOST_DOTS: usize = 20;

/// A titled plot of some series.
pub(super) struct Chart<'a> {
    pub title: &'a str,
    pub x: Axis<'a>,
    pub y: Axis<'a>,
    pub series: Vec<Series<'a>>,
    /// Whether to draw the line y = x.
    pub diagonal: bool,
}

pub(super) struct Axis<'a> {
    label: &'a str,
    low: f64,
    step: f64,
    steps: usize,
}

pub(super) struct Series<'a> {
    pub name: &'a str,
    pub points: Vec<(f64, f64)>,
    /// The lower and upper end at each point, or nothing.
    pub band: Vec<(f64, f64)>,
}

impl<'a> Axis<'a> {
    pub fn unit(label: &'a str) -> Self {
        Self::covering(label, [0.0, 1.0])
    }

    /// An axis with about five round steps that covers `values`.
    pub fn covering(label: &'a str, values: impl IntoIterator<Item = f64>) -> Self {
        let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
        let (low, high) = values.into_iter().fold((f64::MAX, f64::MIN), widen);
        let rough = (high - low).max(0.01) / 5.0;
        let power = 10f64.powf(rough.log10().floor());
        let round = [1.0, 2.0, 5.0].into_iter().find(|round| round * power >= rough * 0.999);
        let step = round.unwrap_or(10.0) * power;
        let low = (low / step).floor() * step;
        Self { label, low, step, steps: (((high - low) / step - 1e-9).ceil() as usize).max(1) }
    }

    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.step * self.steps as f64)
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10()).ceil().max(0.0) as usize;
        let values = (0..=self.steps).map(|tick| self.low + tick as f64 * self.step);
        values.map(move |value| (value, format!("{value:.decimals$}")))
    }
}

impl Chart<'_> {
    pub fn draw(&self) -> Markup {
        let x = |value| (LEFT + self.x.share(value) * (WIDTH - LEFT - RIGHT)).round();
        let y = |value| (HEIGHT - BOTTOM - self.y.share(value) * (HEIGHT - BOTTOM - TOP)).round();
        let path = |points: &mut dyn Iterator<Item = (f64, f64)>| {
            points
                .map(|point| format!("{},{}", x(point.0), y(point.1)))
                .collect::<Vec<_>>()
                .join(" ")
        };
        let band = |series: &Series| {
            let ends = || series.points.iter().zip(&series.band);
            let upper = ends().rev().map(|(point, band)| (point.0, band.1));
            path(&mut ends().map(|(point, band)| (point.0, band.0)).chain(upper))
        };
        html! {
            figure {
                figcaption { (self.title) }
                svg viewBox={"0 0 " (WIDTH) " " (HEIGHT)} role="img" aria-label=(self.title) {
                    @for (value, text) in self.y.ticks() {
                        line.grid x1=(LEFT) x2=(WIDTH - RIGHT) y1=(y(value)) y2=(y(value)) {}
                        text x=(LEFT - 8.0) y=(y(value) + 4.0) text-anchor="end" { (text) }
                    }
                    @for (value, text) in self.x.ticks() {
                        text x=(x(value)) y=(HEIGHT - BOTTOM + 18.0) text-anchor="middle" { (text) }
                    }
                    text x=((LEFT + WIDTH - RIGHT) / 2.0) y=(HEIGHT - 6.0) text-anchor="middle" { (self.x.label) }
                    text transform="rotate(-90)" x=((BOTTOM - HEIGHT - TOP) / 2.0) y="12" text-anchor="middle" { (self.y.label) }
                    @if self.diagonal {
                        line.grid x1=(x(0.0)) y1=(y(0.0)) x2=(x(1.0)) y2=(y(1.0)) {}
                    }
                    @for (index, series) in self.series.iter().enumerate() {
                        g class={"s" (index)} {
                            @if !series.band.is_empty() { polygon points=(band(series)) {} }
                            polyline points=(path(&mut series.points.iter().copied())) {}
                            @if series.points.len() <= MOST_DOTS {
                                @for point in &series.points { circle cx=(x(point.0)) cy=(y(point.1)) r="3" {} }
                            }
                        }
                    }
                }
                ul.legend {
                    @for (index, series) in self.series.iter().enumerate() {
                        li class={"s" (index)} {
                            svg viewBox="0 0 28 8" aria-hidden="true" { polyline points="0,4 28,4" {} }
                            (series.name)
                        }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_cover_the_values() {
        let ticks = |values: [f64; 2]| {
            Axis::covering("", values).ticks().map(|tick| tick.1).collect::<Vec<_>>()
        };
        assert_eq!(ticks([0.0, 1.0]), ["0.0", "0.2", "0.4", "0.6", "0.8", "1.0"]);
        assert_eq!(ticks([100.0, 790.0]), ["0", "200", "400", "600", "800"]);
        assert_eq!(ticks([0.86, 0.99]), ["0.85", "0.90", "0.95", "1.00"]);
    }
}
