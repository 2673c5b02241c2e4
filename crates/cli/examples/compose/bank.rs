//! The parts that reports are composed of, as `corpus/README.md` describes them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bank {
    pub finding: Vec<Finding>,
    pub normal: Vec<Normal>,
    pub study: Vec<Study>,
    pub house: Vec<House>,
    pub stock: Vec<Stock>,
    pub report: Vec<Report>,
}

/// A report that was written whole.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Report {
    pub flags: Vec<String>,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finding {
    pub organ: String,
    pub style: String,
    pub modality: Vec<String>,
    pub history: Option<String>,
    pub findings: String,
    pub impression: Option<String>,
    pub addendum: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Normal {
    pub organ: String,
    pub style: String,
    pub modality: Vec<String>,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Study {
    pub modality: String,
    pub share: usize,
    pub organs: Vec<String>,
    pub titles: Vec<String>,
    pub techniques: Vec<String>,
    pub histories: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct House {
    pub style: String,
    pub layout: String,
    pub sections: Sections,
    pub items: String,
    pub addendum: String,
    pub normal_impressions: Vec<String>,
    #[serde(default)]
    pub capitals: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sections {
    Labelled,
    Lines,
    Paragraphs,
    RunOn,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stock {
    pub at: Position,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Position {
    Top,
    End,
}

impl Bank {
    /// Adds every TOML file under `path`, in the order of their names.
    pub fn read(&mut self, path: &Path) -> Result<()> {
        if path.is_dir() {
            let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
            let mut paths = entries.collect::<Result<Vec<_>>>()?;
            paths.sort();
            paths.iter().try_for_each(|path| self.read(path))?;
        } else if path.extension().is_some_and(|extension| extension == "toml") {
            let part: Self = toml::from_str(&fs::read_to_string(path)?)
                .with_context(|| path.display().to_string())?;
            self.finding.extend(part.finding);
            self.normal.extend(part.normal);
            self.study.extend(part.study);
            self.house.extend(part.house);
            self.stock.extend(part.stock);
            self.report.extend(part.report);
        }
        Ok(())
    }
}

impl Finding {
    /// What it says under each heading but the history.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        [Some(&self.findings), self.impression.as_ref(), self.addendum.as_ref()]
            .into_iter()
            .flatten()
            .map(String::as_str)
    }

    /// Whether any of its sentences is marked for one of these conditions.
    pub fn flags(&self, conditions: &[&str]) -> bool {
        let marks = self.parts().flat_map(|part| part.split('{').skip(1));
        let mut names =
            marks.flat_map(|mark| mark.split('|').take(1)).flat_map(|names| names.split(','));
        names.any(|name| conditions.contains(&name))
    }
}
