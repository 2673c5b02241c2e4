//! Two moons, fitted beforehand for every position of the controls.

use serde::{Deserialize, Serialize};

/// The picture's width and height, in the unit of every [`Spot`].
pub const PICTURE: Spot = (600, 360);

/// A place in the picture: from the left, and from the top.
#[cfg_attr(feature = "typescript", tsify::declare)]
pub type Spot = (i16, i16);

/// Every picture.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Moons {
    /// The picture's width and height.
    pub size: Spot,
    /// The numbers of neighbours to choose from.
    pub neighbours: Vec<usize>,
    /// The numbers of labels to choose from. The labelled points are always the first.
    pub labels: Vec<usize>,
    /// The values of γ_I to choose from, starting at 0.
    pub intrinsics: Vec<f64>,
    /// The sets of points.
    pub sets: Vec<MoonSet>,
}

/// How the classes lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum MoonShape {
    /// Each moon is a class, with a clear gap between them.
    Apart,
    /// Each moon is a class, but they run into each other.
    Overlapping,
    /// The classes are left and right, whatever the moon.
    Across,
}

/// One set of points, with its graphs and fits.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MoonSet {
    /// How its classes lie.
    pub shape: MoonShape,
    /// Each point, and whether it is positive.
    pub points: Vec<(Spot, bool)>,
    /// One for each number of neighbours.
    pub graphs: Vec<MoonGraph>,
}

/// One neighbour graph, and the fits that use it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MoonGraph {
    /// The points that are joined, by index.
    pub edges: Vec<(usize, usize)>,
    /// How many of the edges join points of different classes.
    pub crossing: usize,
    /// For each number of labels, one fit for each γ_I.
    pub fits: Vec<Vec<MoonFit>>,
}

/// One fitted machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MoonFit {
    /// The closed outlines of what it calls positive, to be filled by the even-odd rule.
    pub outlines: Vec<Vec<Spot>>,
    /// The unlabelled points that it gets wrong, by index.
    pub wrong: Vec<usize>,
}
