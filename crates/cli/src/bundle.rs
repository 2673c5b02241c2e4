//! `radsift bundle`

use std::fs;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use radsift_model::Model;

use crate::exit::Done;
use crate::{models, output, stock, terminal};

/// The page's list of added models, and its stock text. They are data, so the page's
/// Content-Security-Policy does not hash them.
const MODELS_TAG: &str = r#"<script type="application/json" id="radsift-models">"#;
const STOCK_TAG: &str = r#"<script type="application/json" id="radsift-stock">"#;

/// Put your own models and stock text into a copy of the single-file page, to hand to colleagues
///
/// In the page, each model replaces the built-in one for its condition, or joins them. Models that
/// were put into the page before stay, unless one of these is for the same condition. Its stock text
/// stays unless --stock replaces it.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("content").required(true).multiple(true), after_help = "\
Examples:
  radsift bundle --page dist/radsift.html --model our-liver.radsift --out our-radsift.html
  radsift bundle --page dist/radsift.html --stock our-footers.txt --out our-radsift.html")]
pub struct Args {
    /// The single-file page, radsift.html
    #[arg(long, value_name = "FILE")]
    page: PathBuf,

    /// The model files
    #[arg(long = "model", short, value_name = "MODEL", num_args = 1.., group = "content")]
    models: Vec<PathBuf>,

    /// Your site's own stock text: a text file of paragraphs with empty lines between them
    #[arg(long, value_name = "FILE", group = "content")]
    stock: Option<PathBuf>,

    /// The page to write
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<Done> {
    output::check_not_input(&args.out, args.models.iter().chain([&args.page]).chain(&args.stock))?;
    let added = models::open_all(&args.models)?;
    let stock = args.stock.as_deref().map(stock::open).transpose()?;
    let source = args.page.display();
    let page = fs::read(&args.page).with_context(|| format!("cannot read {source}"))?;
    let not_the_page =
        || format!("{source} is not radsift's single-file page, which `make dist` writes");
    let mut page = String::from_utf8(page).ok().with_context(not_the_page)?;
    let list = content(&page, MODELS_TAG).with_context(not_the_page)?;
    let mut held = Vec::new();

    if !added.is_empty() {
        let mut models = decode(&page[list.clone()])
            .with_context(|| format!("cannot use the models in {source}"))?;
        models.retain(|earlier| {
            added.iter().all(|model| models::name(model) != models::name(earlier))
        });
        models.extend(added);
        let files: Vec<_> = models.iter().map(|model| STANDARD.encode(model.to_bytes())).collect();
        page.replace_range(list, &serde_json::to_string(&files)?);
        let names: Vec<_> = models.iter().map(models::name).collect();
        held.push(format!("your models for {}", names.join(", ")));
    }
    if let Some((text, stock)) = stock {
        let place = content(&page, STOCK_TAG).with_context(|| {
            format!("{source} is from a release that takes no stock text; use this release's page")
        })?;
        // With no `<`, nothing can end the element or open a comment in it.
        page.replace_range(place, &serde_json::to_string(&text)?.replace('<', "\\u003c"));
        let plural = if stock.count() == 1 { "" } else { "s" };
        held.push(format!("{} stock paragraph{plural}", stock.count()));
    }
    output::write(&args.out, page.as_bytes())?;
    terminal::say(format_args!("Wrote {} with {}", args.out.display(), held.join(" and ")));
    Ok(Done::Fully)
}

/// Where the content of the script element that opens with `tag` is.
fn content(page: &str, tag: &str) -> Option<Range<usize>> {
    let start = page.find(tag)? + tag.len();
    Some(start..start + page[start..].find("</script>")?)
}

fn decode(list: &str) -> Result<Vec<Model>> {
    let files: Vec<String> = serde_json::from_str(list)?;
    files.iter().map(|file| Ok(Model::from_bytes(&STANDARD.decode(file)?)?)).collect()
}
