//! The flags that name a condition and the reports to learn it from.

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use radsift_formats::Report;
use radsift_model::Condition;
use radsift_train::CorpusBuilder;

use super::words::ApprovedArgs;
use crate::exit::Done;
use crate::input::InputArgs;
use crate::{models, output};

/// How many unlabelled reports are held as text at once.
const BATCH: usize = 4096;

/// The condition and the reports to learn it from.
#[derive(clap::Args)]
pub struct CorpusArgs {
    #[arg(long, short, value_name = "NAME", help = condition_help())]
    pub condition: Option<String>,

    /// A TOML file with the condition's organs, terms and rules
    #[arg(long, value_name = "FILE")]
    pub condition_file: Option<PathBuf>,

    /// Reports with labels; a row with none for this condition counts as unlabelled
    #[arg(long, alias = "labeled", value_name = "FILE", num_args = 1..)]
    pub labelled: Vec<PathBuf>,

    /// Reports whose labels, if any, are not read
    #[arg(long, alias = "unlabeled", value_name = "FILE", num_args = 1..)]
    pub unlabelled: Vec<PathBuf>,

    #[command(flatten)]
    words: ApprovedArgs,
}

fn condition_help() -> String {
    format!("The condition, as the labels name it: {} or a new one", models::bundled_names())
}

impl CorpusArgs {
    pub fn condition(&self) -> Result<Condition> {
        let name = self.condition.as_deref().map(str::trim);
        let condition = match (&self.condition_file, name) {
            (Some(path), _) => read_condition(path, name)?,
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
    pub fn read(&self, condition: Condition, input: &InputArgs) -> Result<(CorpusBuilder, Done)> {
        let (reports, done) = input.load(&self.labelled, std::slice::from_ref(&condition.name))?;
        let mut builder = self.start(condition, reports, input)?;
        let pool_done = self.add_unlabelled(&mut builder, input)?;
        Ok((builder, done.max(pool_done)))
    }

    pub fn start(
        &self,
        condition: Condition,
        reports: Vec<Report>,
        input: &InputArgs,
    ) -> Result<CorpusBuilder> {
        let mut builder = CorpusBuilder::without(input.stock()?, condition, reports)?;
        self.words.add_to(&mut builder)?;
        Ok(builder)
    }

    pub fn add_unlabelled(&self, builder: &mut CorpusBuilder, input: &InputArgs) -> Result<Done> {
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
    pub fn check_output(&self, path: &Path, input: &InputArgs) -> Result<()> {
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

/// The condition in a file. `name` fills in what the file leaves blank, and must agree with the rest.
fn read_condition(path: &Path, name: Option<&str>) -> Result<Condition> {
    // One byte past the limit is enough to have it refused.
    let source = File::open(path)
        .and_then(|file| io::read_to_string(file.take(radsift_model::CONDITION_LIMIT as u64 + 1)))
        .with_context(|| format!("cannot read {}", path.display()))?;
    let mut condition =
        Condition::from_toml(&source).with_context(|| format!("cannot use {}", path.display()))?;
    for blank in
        [&mut condition.name, &mut condition.title].into_iter().filter(|field| field.is_empty())
    {
        blank.extend(name);
    }
    if let Some(name) = name.filter(|name| !name.eq_ignore_ascii_case(&condition.name)) {
        bail!("--condition says {name}, but {} says name = \"{}\"", path.display(), condition.name);
    }
    Ok(condition)
}
