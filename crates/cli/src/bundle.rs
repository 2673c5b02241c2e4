//! `radsift bundle`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use radsift_model::Model;

use crate::exit::Done;
use crate::{models, output, terminal};

/// The page's list of added models. It is data, so the page's Content-Security-Policy does not hash
/// it.
const OPENING_TAG: &str = r#"<script type="application/json" id="radsift-models">"#;

/// Put your own models into a copy of the single-file page, to hand to colleagues
///
/// In the page, each replaces the built-in model for its condition, or joins them. Models that were
/// put into the page before stay, unless one of these is for the same condition.
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  radsift bundle --page dist/radsift.html --model our-liver.radsift --out our-radsift.html")]
pub struct Args {
    /// The single-file page, radsift.html
    #[arg(long, value_name = "FILE")]
    page: PathBuf,

    /// The model files
    #[arg(long = "model", short, value_name = "MODEL", required = true, num_args = 1..)]
    models: Vec<PathBuf>,

    /// The page to write
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<Done> {
    output::check_not_input(&args.out, args.models.iter().chain([&args.page]))?;
    let added = models::open_all(&args.models)?;
    let page =
        fs::read(&args.page).with_context(|| format!("cannot read {}", args.page.display()))?;
    let not_the_page = || {
        format!(
            "{} is not radsift's single-file page, which `make dist` writes",
            args.page.display()
        )
    };
    let (before, list, after) = split(&page).with_context(not_the_page)?;

    let mut models = decode(list)
        .with_context(|| format!("cannot use the models in {}", args.page.display()))?;
    models.retain(|earlier| added.iter().all(|model| models::name(model) != models::name(earlier)));
    models.extend(added);
    let list = serde_json::to_string(
        &models.iter().map(|model| STANDARD.encode(model.to_bytes())).collect::<Vec<_>>(),
    )?;
    output::write(&args.out, format!("{before}{OPENING_TAG}{list}</script>{after}").as_bytes())?;

    let names: Vec<_> = models.iter().map(models::name).collect();
    terminal::say(format_args!(
        "Wrote {} with your models for {}",
        args.out.display(),
        names.join(", ")
    ));
    Ok(Done::Fully)
}

/// The page before the list's tag, the list, and the page after its closing tag.
fn split(page: &[u8]) -> Option<(&str, &str, &str)> {
    let (before, rest) = str::from_utf8(page).ok()?.split_once(OPENING_TAG)?;
    let (list, after) = rest.split_once("</script>")?;
    Some((before, list, after))
}

fn decode(list: &str) -> Result<Vec<Model>> {
    let files: Vec<String> = serde_json::from_str(list)?;
    files.iter().map(|file| Ok(Model::from_bytes(&STANDARD.decode(file)?)?)).collect()
}
