//! Writes one report around its findings, in some house's layout.

use fastrand::Rng;

use crate::bank::{Bank, Finding, House, Position, Sections, Study};

/// The share of reports that carry stock text.
const WITH_STOCK: f32 = 0.15;
/// The share of a study's normal organs that a report mentions.
const MENTIONED: f32 = 0.8;

/// The report, with the findings' marks still in it. The first finding gives the history, the
/// addendum and the style.
pub fn write(bank: &Bank, study: &Study, findings: &[&Finding], random: &mut Rng) -> String {
    let first = findings.first();
    let has_room = |house: &&House| {
        (house.layout.contains("{impression}")
            || findings.iter().all(|finding| finding.impression.is_none()))
            && (house.layout.contains("{history}")
                || first.is_none_or(|first| first.history.is_none()))
    };
    let houses = bank.house.iter().filter(has_room);
    let house = prefer(
        houses.collect(),
        |house| first.is_none_or(|first| first.style == house.style),
        random,
    )
    .expect("some house has every section");

    let sections = study.organs.iter().filter_map(|organ| {
        let text = match findings.iter().find(|finding| finding.organ == *organ) {
            Some(finding) => &finding.findings,
            None => {
                let fitting = bank.normal.iter().filter(|normal| {
                    normal.organ == *organ && normal.modality.contains(&study.modality)
                });
                let normal =
                    prefer(fitting.collect(), |normal| normal.style == house.style, random)?;
                (random.f32() < MENTIONED || study.organs[0] == *organ).then_some(&normal.text)?
            }
        };
        let label = organ[..1].to_uppercase() + &organ[1..].replace('_', " ");
        Some(if house.sections == Sections::Labelled {
            format!("{label}: {text}")
        } else {
            text.clone()
        })
    });
    let body = sections.collect::<Vec<_>>().join(match house.sections {
        Sections::Labelled | Sections::Lines => "\n",
        Sections::Paragraphs => "\n\n",
        Sections::RunOn => " ",
    });

    let history = first.and_then(|first| first.history.as_deref());
    let mut text = house
        .layout
        .replace("{title}", any(&study.titles, random))
        .replace("{technique}", any(&study.techniques, random))
        .replace("{history}", history.unwrap_or(any(&study.histories, random)))
        .replace("{impression}", &impression(house, findings, random))
        .replace("{findings}", &body);
    if let Some(addendum) = first.and_then(|first| first.addendum.as_ref()) {
        text += &format!("\n\n{}\n{addendum}", house.addendum);
    }
    if let Some(stock) = random.choice(&bank.stock).filter(|_| random.f32() < WITH_STOCK) {
        let gap = if random.bool() { "\n" } else { "\n\n" };
        text = match stock.at {
            Position::Top => format!("{}{gap}{text}", stock.text),
            Position::End => format!("{text}{gap}{}", stock.text),
        };
    }
    if house.capitals { text.to_uppercase() } else { text }
}

fn impression(house: &House, findings: &[&Finding], random: &mut Rng) -> String {
    let mut items: Vec<&str> =
        findings.iter().filter_map(|finding| finding.impression.as_deref()).collect();
    if items.is_empty() {
        return any(&house.normal_impressions, random).to_owned();
    }
    random.shuffle(&mut items);
    let item = |(number, item): (usize, &str)| match house.items.as_str() {
        "numbered" => format!("{number}. {item}"),
        marker => format!("{marker}{item}"),
    };
    let items: Vec<String> = (1..).zip(items).map(item).collect();
    items.join(if house.sections == Sections::RunOn { " " } else { "\n" })
}

fn any<'a>(choices: &'a [String], random: &mut Rng) -> &'a str {
    random.choice(choices).map_or("", String::as_str)
}

/// One of the choices that pass `test`, or else any.
fn prefer<T: Copy>(choices: Vec<T>, test: impl Fn(&T) -> bool, random: &mut Rng) -> Option<T> {
    let best: Vec<T> = choices.iter().copied().filter(test).collect();
    random.choice(if best.is_empty() { choices } else { best })
}
