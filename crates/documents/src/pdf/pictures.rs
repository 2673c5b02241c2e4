//! Tells a page that shows text as a picture from one with a logo or printed paper.

use kurbo::Rect;

use super::content::Drawing;
use crate::Unread;
use crate::draft::LARGE_PICTURE;

/// A fax's top line, a stamp or a page's margins have fewer characters than this, and a report more.
const STAMP_CHARACTERS: usize = 200;

/// More curves than this on a page without text are letters drawn as shapes.
const LOGO_CURVES: usize = 500;

/// The share of a picture, at its top and at its bottom, where a stamp goes.
const RIM: f64 = 0.08;

/// The most pictures on a page that are searched for text.
const SEARCHED: usize = 64;

pub(super) fn unread(drawing: &Drawing) -> Option<Unread> {
    let Drawing { fragments, pictures, curves, .. } = drawing;
    // A picture under text is the paper, or a scan whose text is recognised and drawn unseen.
    let is_under_text = |picture: &Rect| {
        let inside = picture.inflate(0.0, -RIM * picture.height());
        let over = || fragments.all.iter().filter(|fragment| inside.contains(fragment.origin));
        over().map(|fragment| fragment.text.len()).sum::<usize>() >= STAMP_CHARACTERS
            || over().any(|fragment| fragment.is_invisible)
    };
    let bare = pictures
        .iter()
        .enumerate()
        .filter(|(at, picture)| *at >= SEARCHED || !is_under_text(picture));
    let area: f64 = bare.map(|(_, picture)| picture.area()).sum();
    let characters: usize = fragments.all.iter().map(|fragment| fragment.text.len()).sum();
    let is_drawn = area >= LARGE_PICTURE || *curves > LOGO_CURVES;
    if characters < STAMP_CHARACTERS && is_drawn || characters == 0 && area > 0.0 {
        Some(Unread::Scan)
    } else {
        (area >= LARGE_PICTURE).then_some(Unread::Image)
    }
}
