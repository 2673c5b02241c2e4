//! The flags by which a user reviews and approves words beyond the shipped list.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use radsift_train::{CorpusBuilder, LEAST_PATIENTS};

use super::CorpusArgs;
use crate::input::InputArgs;
use crate::{output, terminal};

const HEADING: &str = "\
# Words of your reports that are not on radsift's list, commonest first. Some may be names, so keep
# this file as you keep the reports. Delete the # before each word that a model may hold, and pass the
# file with --words.
";

/// The user's own lists of words.
#[derive(clap::Args)]
pub struct ApprovedArgs {
    /// A list of further words that a model may hold; from # to the end of a line is a comment
    #[arg(long = "words", value_name = "FILE")]
    pub lists: Vec<PathBuf>,
}

/// Where to list the words that were left out.
#[derive(clap::Args)]
pub struct LeftOutArgs {
    /// Write the frequent words that are on no list to this new file, to review for --words
    #[arg(long, value_name = "FILE")]
    left_out: Option<PathBuf>,
}

impl ApprovedArgs {
    pub fn add_to(&self, builder: &mut CorpusBuilder) -> Result<()> {
        for path in &self.lists {
            let bytes =
                fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            // A byte order mark, as Notepad writes, overrides the encoding.
            let (list, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
            let is_word =
                |word: &str| word.chars().all(|c| c.is_alphanumeric() || "'’-".contains(c));
            let mut entries =
                list.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
            // A file of reports, given by mistake, would approve every name in them.
            ensure!(
                !is_malformed && entries.all(is_word),
                "cannot use {}: it must be plain text in UTF-8, with one word on each line",
                path.display()
            );
            builder.approve(&list);
        }
        Ok(())
    }
}

impl LeftOutArgs {
    /// Refuses, before any long work, to write over a review or over the command's own `out`.
    pub(super) fn check(&self, corpus: &CorpusArgs, out: &Path, input: &InputArgs) -> Result<()> {
        let Some(path) = &self.left_out else { return Ok(()) };
        corpus.check_output(path, input)?;
        ensure!(
            !path.is_file(),
            "{} exists, and may hold your review; choose another name",
            path.display()
        );
        ensure!(
            path::absolute(path)? != path::absolute(out)?,
            "--left-out and --out name the same file"
        );
        Ok(())
    }

    /// Counts the words on the terminal, which may be logged, and spells them only in the file.
    pub fn report(&self, words: &[String], quiet: bool) -> Result<()> {
        if let Some(path) = &self.left_out {
            let lines: String = words.iter().map(|word| format!("# {word}\n")).collect();
            output::write(path, format!("{HEADING}\n{lines}").as_bytes())?;
        }
        if !quiet && !words.is_empty() {
            let advice = self.left_out.as_ref().map_or_else(
                || "List them with --left-out FILE".to_owned(),
                |path| format!("Review them in {}", path.display()),
            );
            terminal::say(format_args!(
                "Left out:    {} of the words that {LEAST_PATIENTS} or more patients' reports hold, as no list has them. {advice}, and pass those that name nobody with --words FILE.",
                words.len()
            ));
        }
        Ok(())
    }
}
