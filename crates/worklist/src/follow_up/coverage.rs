//! Whether a study examined the part of the body that a step is for.

use radsift_text::{Lesion, Lexicon, Modality, Organs, Region, Site};

use super::Doubt;
use super::need::Target;
use crate::case::Case;

/// These hold so many kinds of study that to name the region tells nothing: a knee is no shoulder.
const COARSE: [Region; 2] = [Region::Head, Region::Skeleton];

/// What a study showed of a target. `Err` if it evidently did not examine it; else any doubt.
pub(super) fn of(target: &Target, study: &Case) -> Result<Option<Doubt>, Elsewhere> {
    let (site, seen) = (&target.site, &study.examination);
    let organs = Lexicon::shipped().with_parts(site.organs);
    let is_titled = study.study.organs.any(organs);
    let is_observed = seen.observed.any(organs);
    let is_missed =
        seen.unseen.iter().any(|part| part.organs.any(organs) && part.agrees_in_place(site));
    if is_missed && !is_observed || is_titled && !seen.title.agrees_in_place(site) {
        return Err(Elsewhere);
    }

    let is_described = describes(target, study).is_some();
    let own = organs - Lexicon::shipped().widespread();
    let is_in_region = target.regions.iter().any(|region| study.study.regions.contains(region));
    let is_singled_out = is_described
        || study.study.organs.any(own)
        || site.has_its_parts_in(&seen.title)
        || seen.observed.any(own) && (study.study.organs - pelvis()).is_empty();
    // An ultrasound shows only what the probe was pointed at.
    let needs_mention = seen.is_narrow || study.study.modality == Some(Modality::Ultrasound);
    let is_surveyed = |region: &Region| {
        let is_whole_body =
            study.study.modality == Some(Modality::Pet) && study.study.surveyed.is_empty();
        (study.study.surveyed.contains(region) || is_whole_body && study.study.organs.is_empty())
            && !COARSE.contains(region)
            && (!target.is_assumed || own.is_empty())
            && (!needs_mention || seen.observed.any(own) || organs.is_empty() && !seen.is_narrow)
    };
    let is_covered = |region: &Region| {
        let may_be_anywhere = target.is_assumed || *region == Region::Skeleton;
        is_surveyed(region)
            || is_singled_out && (may_be_anywhere || study.study.regions.contains(region))
    };
    let is_whole = if target.regions.is_empty() {
        is_singled_out
    } else {
        target.regions.iter().all(is_covered)
    };
    let is_near = is_described
        || seen.observed.any(own)
        || is_in_region && (is_titled || (study.study.organs - pelvis()).is_empty());

    if !is_whole {
        if is_near { Ok(Some(Doubt::Region)) } else { Err(Elsewhere) }
    } else if is_missed || seen.hampered.any(organs) && !is_described {
        Ok(Some(Doubt::Limited))
    } else {
        Ok(seen.is_cut_short.then_some(Doubt::Unfinished))
    }
}

/// The study was of another part of the body.
pub(super) struct Elsewhere;

/// The finding of a later report that is evidently the target's own.
pub(super) fn describes<'a>(target: &Target, later: &'a Case) -> Option<&'a Lesion> {
    let own = target.lesion.as_ref()?;
    let is_evident = |other: &&Lesion| {
        let is_placed = !own.site.places.is_empty() && !other.site.places.is_empty();
        may_be_same(own, other)
            && (other.is_known || is_placed || shares_part(&own.site, &other.site))
    };
    later.examination.lesions.iter().find(is_evident)
}

/// Whether nothing tells a later report's finding from an earlier one's.
pub(super) fn may_be_same(earlier: &Lesion, later: &Lesion) -> bool {
    let shared = earlier.site.organs & later.site.organs;
    let is_widespread = (shared - Lexicon::shipped().widespread()).is_empty();
    !shared.is_empty()
        && (!is_widespread || shares_part(&earlier.site, &later.site))
        && earlier.site.agrees_in_place(&later.site)
        && earlier.is_focal == later.is_focal
        && !later.is_new
}

fn shares_part(first: &Site, second: &Site) -> bool {
    first.has_its_parts_in(second) || second.has_its_parts_in(first)
}

/// The pelvis is a region too, so a title that names it is not thereby of one organ.
fn pelvis() -> Organs {
    static PELVIS: std::sync::LazyLock<Organs> = std::sync::LazyLock::new(|| {
        Lexicon::shipped().organs_named(&["pelvis".to_owned()]).unwrap_or_default()
    });
    *PELVIS
}
