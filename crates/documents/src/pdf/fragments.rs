//! Joins glyphs into fragments: stretches of one line that were drawn in one go.
//!
//! Distances are in ems, the size of the font.

use std::collections::{HashMap, HashSet};

use compact_str::{CompactString, ToCompactString};
use kurbo::{Affine, Point, Vec2};

use crate::charset::UNKNOWN;

/// A gap wider than this parts two words.
pub(super) const WORD_GAP: f64 = 0.16;

/// A gap wider than this ends a fragment.
const FRAGMENT_GAP: f64 = 0.8;

/// Baselines nearer than this are one line's.
pub(super) const SAME_LINE: f64 = 0.55;

/// Directions are told apart in steps of this many degrees, so that a crooked scan has only one.
const DEGREES: f64 = 15.0;

pub(super) struct Glyph {
    pub letters: Option<CompactString>,
    /// From the glyph's origin, in text space, to the page.
    pub place: Affine,
    pub size: f64,
    pub width: f64,
    pub is_invisible: bool,
}

#[derive(Clone, Default)]
pub(super) struct Fragment {
    /// Each glyph starts as a fragment, so a short text must not allocate.
    pub text: CompactString,
    /// Where it starts on the page.
    pub origin: Point,
    pub direction: i32,
    /// Its ends and its baseline, with the page turned so that it reads rightwards and `y` grows downwards.
    pub left: f64,
    pub right: f64,
    pub y: f64,
    pub size: f64,
    pub is_invisible: bool,
    /// Whether it is a form's value, whose turn to be drawn says nothing of the reading order.
    pub is_field: bool,
}

#[derive(Default)]
pub(super) struct Fragments {
    /// In the order of drawing.
    pub all: Vec<Fragment>,
    /// The last glyph, and whether a space has come since.
    last: Fragment,
    is_spaced: bool,
    turn: Turn,
}

/// How a glyph is turned and scaled, which hardly ever differs from the glyph before.
#[derive(Default)]
struct Turn {
    /// The linear part of the glyph's place, and its size.
    of: Option<[f64; 5]>,
    direction: i32,
    /// Turns the page so that the glyph reads rightwards and `y` grows downwards.
    upright: Affine,
    height: f64,
}

impl Turn {
    fn follow(&mut self, &Glyph { place, size, .. }: &Glyph) {
        let [a, b, c, d, ..] = place.as_coeffs();
        let of = Some([a, b, c, d, size]);
        if self.of != of {
            let turn = (Vec2::new(a, b) * size).atan2().to_degrees();
            let direction = ((turn / DEGREES).round() as i32).rem_euclid((360.0 / DEGREES) as i32);
            let upright =
                Affine::FLIP_Y * Affine::rotate(-(f64::from(direction) * DEGREES).to_radians());
            *self = Self { of, direction, upright, height: tame((c.hypot(d) * size).abs()) };
        }
    }
}

impl Fragments {
    /// Adds a form's value, which joins no other text.
    pub fn add_field(&mut self, glyph: Glyph) {
        self.all.push(Fragment { is_field: true, ..Fragment::new(glyph, &mut self.turn) });
        self.last = Fragment::default();
    }

    pub fn add(&mut self, glyph: Glyph) {
        let mut next = Fragment::new(glyph, &mut self.turn);
        if next.text.trim().is_empty() && !next.text.is_empty() {
            self.is_spaced = true;
            return;
        }
        let (last, is_spaced) = (&self.last, std::mem::take(&mut self.is_spaced));
        let em = last.size.max(next.size);
        let (gap, rise) = ((next.left - last.right) / em, (last.y - next.y) / em);
        let is_on_line = last.direction == next.direction && rise.abs() < SAME_LINE;
        let is_onward = next.left > last.left - 0.1 * em && gap < FRAGMENT_GAP;
        match self.all.last_mut().filter(|_| is_on_line && is_onward) {
            // Bold type is faked by drawing a letter twice.
            Some(_)
                if next.text == last.text
                    && next.left - last.left < (last.right - last.left) / 3.0 => {}
            Some(open) => {
                if (is_spaced || gap > WORD_GAP) && !next.text.is_empty() {
                    open.text.push(' ');
                }
                // A footnote's mark or a power is no part of the word or number before it.
                if next.y < open.y - 0.2 * em && next.size < 0.9 * open.size {
                    next.text = next.text.chars().map(superscript).collect();
                }
                open.text.push_str(&next.text);
                open.right = open.right.max(next.right);
            }
            None => self.all.push(next.clone()),
        }
        self.last = next;
    }

    /// Whether letters of a word are unknown. An unknown glyph that stands alone is a bullet.
    pub fn has_unnamed_letters(&self) -> bool {
        let words = || self.all.iter().flat_map(|fragment| fragment.text.split(' '));
        let unnamed = || words().filter(|word| word.contains(UNKNOWN));
        self.all.iter().any(|fragment| fragment.text.contains(UNKNOWN))
            && (unnamed().any(|word| word.chars().count() > 1)
                || unnamed().count() * 2 > words().count())
    }

    /// The fragments of each direction, the one with most text first, without those drawn twice.
    pub fn by_direction(mut self) -> Vec<Vec<Fragment>> {
        let mut seen: HashMap<_, HashSet<_>> = HashMap::new();
        self.all.retain(|fragment| {
            let places = seen.entry(fragment.text.clone()).or_default();
            let (left, y) = (fragment.left as i64, fragment.y as i64);
            let mut near = (left - 1..=left + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y)));
            let is_repeat = fragment.text.len() > 1 && near.any(|place| places.contains(&place));
            places.insert((left, y));
            !is_repeat && fragment.text.contains(|letter| letter != UNKNOWN && letter != ' ')
        });
        self.all.sort_by_key(|fragment| fragment.direction);
        let mut directions: Vec<_> =
            self.all.chunk_by(|a, b| a.direction == b.direction).map(<[_]>::to_vec).collect();
        directions.sort_by_cached_key(|all| {
            usize::MAX - all.iter().map(|fragment| fragment.text.len()).sum::<usize>()
        });
        directions
    }
}

impl Fragment {
    fn new(glyph: Glyph, turn: &mut Turn) -> Self {
        turn.follow(&glyph);
        let Glyph { letters, place, width, is_invisible, .. } = glyph;
        let Turn { direction, upright, height, .. } = *turn;
        let (origin, end) = (place * Point::ZERO, place * Point::new(width, 0.0));
        // Kept within bounds, so that a wild matrix upsets no sum or order.
        let [start, end] = [origin, end]
            .map(|point| upright * point)
            .map(|Point { x, y }| Point::new(tame(x), tame(y)));
        Self {
            text: letters.unwrap_or_else(|| UNKNOWN.to_compact_string()),
            origin,
            direction,
            left: start.x,
            right: end.x.max(start.x),
            y: start.y,
            // A font of drawn glyphs may have any scale, which its widths betray.
            size: height.max((end.x - start.x) * 0.8).max(0.01),
            is_invisible,
            is_field: false,
        }
    }
}

fn tame(length: f64) -> f64 {
    if length.is_nan() { 0.0 } else { length.clamp(-1e7, 1e7) }
}

fn superscript(character: char) -> char {
    character
        .to_digit(10)
        .and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize))
        .unwrap_or(character)
}
