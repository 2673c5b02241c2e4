//! `radsift inspect`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use radsift_model::{Card, Model, bundled};
use serde::Serialize;

use crate::exit::Done;
use crate::terminal::safe;
use crate::{json, models};

/// Show a model's card, or list every word that it learnt from reports
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  radsift inspect liver
  radsift inspect our-liver.radsift --words")]
pub struct Args {
    /// Model files, or the names of bundled models [default: the bundled models]
    #[arg(value_name = "MODEL")]
    models: Vec<PathBuf>,

    /// List the words instead, to check before you share a model that none identifies a patient
    #[arg(long)]
    words: bool,

    /// The form of the card
    #[arg(long, short, default_value = "text", conflicts_with = "words")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// For reading
    Text,
    /// One line for each model
    #[value(alias = "jsonl")]
    Json,
}

#[derive(Serialize)]
struct Line<'a> {
    condition: &'a str,
    title: &'a str,
    definition: &'a str,
    card: &'a Card,
}

pub fn run(args: Args) -> Result<Done> {
    let models = match &args.models[..] {
        [] => bundled(),
        paths => paths.iter().map(|path| models::open(path)).collect::<Result<_>>()?,
    };
    let mut out = Vec::new();
    for (index, model) in models.iter().enumerate() {
        let (about, card) = (model.condition(), model.card());
        match args.format {
            _ if args.words => {
                model.words().iter().try_for_each(|word| writeln!(out, "{}", safe(word)))?
            }
            Format::Text => {
                out.extend((index > 0).then_some(b'\n'));
                describe(model).lines().try_for_each(|line| writeln!(out, "{}", safe(line)))?;
            }
            Format::Json => {
                let line = Line {
                    condition: &about.name,
                    title: &about.title,
                    definition: &about.definition,
                    card,
                };
                json::write_line(&mut out, &line)?;
            }
        }
    }
    io::stdout().write_all(&out)?;
    Ok(Done::Fully)
}

fn describe(model: &Model) -> String {
    let condition = model.condition();
    let heading = format!("{}: {}\n{}", condition.name, condition.title, condition.definition);
    format!("{}\n\n{}", heading.trim_end(), model.card())
}
