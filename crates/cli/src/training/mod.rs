//! `radsift train`, `evaluate`, `suggest` and `teach`, and the flags that they share.

pub mod evaluate;
pub mod suggest;
pub mod teach;
pub mod train;
mod words;

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use radsift_formats::Report;
use radsift_model::Condition;
use radsift_train::{Aim, CorpusBuilder, Options};

use crate::exit::Done;
use crate::input::InputArgs;
use crate::{models, output};
use words::{ApprovedArgs, LeftOutArgs};

/// How many unlabelled reports are held as text at once.
const BATCH: usize = 4096;

const METHODS: &str = "\
A method is a learner and any modifiers, joined by +:
  Learners   lapsvm, svm, gaussian-lapsvm, gaussian-svm, naive-bayes, bayes-net, forest,
             rules, keywords, log-likelihood, and the ensembles top-K and all-in
  Level      conservative (any positive sentence flags; the default), balanced, report, structural
  Features   words, phrases, concepts [default: all, with the rules' readings]
  Others     cfs (feature selection), hybrid (or the log-likelihood rule), plain (no label weights),
             graph (no word vectors)";

/// The condition and the reports to learn it from.
#[derive(clap::Args)]
struct CorpusArgs {
    #[arg(long, short, value_name = "NAME", help = condition_help())]
    condition: Option<String>,

    /// A TOML file with the condition's organs, terms and rules
    #[arg(long, value_name = "FILE")]
    condition_file: Option<PathBuf>,

    /// Reports with labels; a row with none for this condition counts as unlabelled
    #[arg(long, alias = "labeled", value_name = "FILE", num_args = 1..)]
    labelled: Vec<PathBuf>,

    /// Reports whose labels, if any, are not read
    #[arg(long, alias = "unlabeled", value_name = "FILE", num_args = 1..)]
    unlabelled: Vec<PathBuf>,

    #[command(flatten)]
    words: ApprovedArgs,
}

fn condition_help() -> String {
    format!("The condition, as the labels name it: {} or a new one", models::bundled_names())
}

/// What training aims for.
#[derive(clap::Args)]
struct TuningArgs {
    /// The recall that the threshold aims for, or 0 for the best macro-F1 [default: 0, but a
    /// condition with rules flags from a score of about 0.05]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    recall: Option<f64>,

    /// The seed of the folds and of every other random choice
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("give a number from 0 to 1, such as 0.95")
}

impl CorpusArgs {
    fn condition(&self) -> Result<Condition> {
        let name = self.condition.as_deref().map(str::trim);
        let condition = match (&self.condition_file, name) {
            (Some(path), _) => {
                // One byte past the limit is enough to have it refused.
                let source = File::open(path)
                    .and_then(|file| {
                        io::read_to_string(file.take(radsift_model::CONDITION_LIMIT as u64 + 1))
                    })
                    .with_context(|| format!("cannot read {}", path.display()))?;
                let mut condition = Condition::from_toml(&source)
                    .with_context(|| format!("cannot use {}", path.display()))?;
                for blank in [&mut condition.name, &mut condition.title]
                    .into_iter()
                    .filter(|field| field.is_empty())
                {
                    blank.extend(name);
                }
                if let Some(name) = name.filter(|name| !name.eq_ignore_ascii_case(&condition.name))
                {
                    bail!(
                        "--condition says {name}, but {} says name = \"{}\"",
                        path.display(),
                        condition.name
                    );
                }
                condition
            }
            (None, Some(name)) if name.ends_with(".toml") => {
                bail!("give a file with --condition-file")
            }
            (None, Some(name)) => {
                let shipped = Condition::shipped()
                    .into_iter()
                    .find(|known| known.name.eq_ignore_ascii_case(name));
                shipped.unwrap_or_else(|| Condition::named(name))
            }
            (None, None) => bail!("name the condition with --condition or --condition-file"),
        };
        ensure!(!condition.name.is_empty(), "the condition needs a name");
        Ok(condition)
    }

    /// Reads the labelled files whole, and the unlabelled ones a batch at a time.
    fn read(&self, condition: Condition, input: &InputArgs) -> Result<(CorpusBuilder, Done)> {
        let (reports, done) = input.load(&self.labelled, std::slice::from_ref(&condition.name))?;
        let mut builder = self.start(condition, reports, input)?;
        let pool_done = self.add_unlabelled(&mut builder, input)?;
        Ok((builder, done.max(pool_done)))
    }

    fn start(
        &self,
        condition: Condition,
        reports: Vec<Report>,
        input: &InputArgs,
    ) -> Result<CorpusBuilder> {
        let mut builder = CorpusBuilder::without(input.stock()?, condition, reports)?;
        self.words.add_to(&mut builder)?;
        Ok(builder)
    }

    fn add_unlabelled(&self, builder: &mut CorpusBuilder, input: &InputArgs) -> Result<Done> {
        let (mut batch, mut added) = (Vec::new(), Ok(()));
        let done = input.stream(&self.unlabelled, &[], true, &mut |report| {
            batch.push(report);
            if batch.len() == BATCH {
                added = builder.add_unlabelled(&std::mem::take(&mut batch));
            }
            if added.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        added.and_then(|()| builder.add_unlabelled(&batch))?;
        Ok(done)
    }

    /// Refuses, before any long work, an output that is an input or has no folder to go in.
    fn check_output(&self, path: &Path, input: &InputArgs) -> Result<()> {
        input.check_output(path)?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(
            folder.is_none_or(Path::is_dir),
            "cannot write {}: there is no such folder",
            path.display()
        );
        ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
        output::check_not_input(
            path,
            self.labelled
                .iter()
                .chain(&self.unlabelled)
                .chain(&self.condition_file)
                .chain(&self.words.lists),
        )
    }
}

impl TuningArgs {
    fn options(&self, condition: &Condition) -> Options {
        let usual = Options::new(condition);
        Options {
            aim: match self.recall {
                None => usual.aim,
                Some(0.0) => Aim::MacroF1,
                Some(recall) => Aim::Recall(recall),
            },
            seed: self.seed,
            ..usual
        }
    }
}
