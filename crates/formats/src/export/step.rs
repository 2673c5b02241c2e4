//! A step in words, for a spreadsheet or a terminal.

use radsift_text::{Region, Step, StepAction};

/// The units longer than a day, the longest first, with their days.
const UNITS: [(&str, f64); 2] = [("month", 365.25 / 12.0), ("week", 7.0)];

/// The actions that a region can be said of.
const SCANS: [StepAction; 4] =
    [StepAction::Ct, StepAction::Mri, StepAction::Ultrasound, StepAction::Radiograph];

/// Such as "CT or MRI (abdomen) in 3-6 months, if symptoms persist". Spans count bytes of `text`.
pub fn step_words(step: &Step, text: &str) -> String {
    let mut words = step.actions.iter().map(action_words).collect::<Vec<_>>().join(" or ");
    // There is no "referral (abdomen)".
    if !step.regions.is_empty() && step.actions.iter().all(|action| SCANS.contains(&action)) {
        let regions: Vec<_> = step.regions.iter().copied().map(region_words).collect();
        words += &format!(" ({})", regions.join(", "));
    }
    if let Some(to) = step.days.or(step.from_days) {
        words += &format!(" {}", interval_words(step.from_days.unwrap_or(to), to));
    } else if let Some(month) = step.month {
        words += &format!(" in {}-{:02}", month.year, month.month);
    }
    if step.urgent {
        words += ", urgent";
    }
    if let Some(condition) = step.condition {
        words += &format!(", {}", condition.on_one_line(text));
    }
    words
}

/// In the longest unit that divides both ends, to within their rounding to days.
fn interval_words(from: u32, to: u32) -> String {
    let ends = [from, to].map(f64::from);
    let divides =
        |unit: f64| ends.iter().all(|days| (days - (days / unit).round() * unit).abs() < 1.0);
    let (name, unit) = UNITS.into_iter().find(|&(_, unit)| divides(unit)).unwrap_or(("day", 1.0));
    let [first, last] = ends.map(|days| (days / unit).round() as u32);
    let end = format!("{last} {name}{}", if last == 1 { "" } else { "s" });
    match first {
        _ if last == 0 => "now".to_owned(),
        0 => format!("within {end}"),
        _ if first == last => format!("in {end}"),
        _ => format!("in {first}-{end}"),
    }
}

fn action_words(action: StepAction) -> &'static str {
    match action {
        StepAction::Ct => "CT",
        StepAction::Mri => "MRI",
        StepAction::Ultrasound => "ultrasound",
        StepAction::Pet => "PET",
        StepAction::Radiograph => "X-ray",
        StepAction::Mammogram => "mammogram",
        StepAction::Nuclear => "nuclear scan",
        StepAction::Biopsy => "biopsy",
        StepAction::Endoscopy => "endoscopy",
        StepAction::Referral => "referral",
        StepAction::FollowUp => "follow-up",
    }
}

fn region_words(region: Region) -> &'static str {
    match region {
        Region::Head => "head or neck",
        Region::Sinuses => "sinuses",
        Region::Chest => "chest",
        Region::Abdomen => "abdomen",
        Region::Pelvis => "pelvis",
        Region::Skeleton => "spine or limbs",
    }
}
