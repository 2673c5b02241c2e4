//! Model files and bundled models, as the commands name them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use radsift_model::{Condition, Model, bundled};

use crate::output;

static CONDITIONS: LazyLock<Vec<Condition>> = LazyLock::new(Condition::shipped);

/// The models to screen with, beside the bundled ones.
#[derive(clap::Args)]
pub struct ModelArgs {
    /// Use this model too; it replaces a bundled model for the same condition
    #[arg(long = "model", short, value_name = "MODEL")]
    models: Vec<PathBuf>,
}

impl ModelArgs {
    /// All the models to screen with, unless the results are to be written `out` over one.
    pub fn with_bundled(&self, out: Option<&Path>) -> Result<Vec<Model>> {
        out.map(|out| output::check_not_input(out, &self.models)).transpose()?;
        Ok(radsift_model::bundled_with(open_all(&self.models)?))
    }
}

/// The bundled conditions' names, with commas between them.
pub fn bundled_names() -> String {
    CONDITIONS.iter().map(|condition| &*condition.name).collect::<Vec<_>>().join(", ")
}

/// The bundled conditions, as a part of the help.
pub fn help() -> String {
    let width = CONDITIONS.iter().map(|condition| condition.name.len()).max().unwrap_or(0);
    let line =
        |condition: &Condition| format!("\n  {:width$}  {}", condition.name, condition.title);
    format!("Bundled conditions:{}", CONDITIONS.iter().map(line).collect::<String>())
}

/// The model in a file, or else the bundled one of that name.
pub fn open(path: &Path) -> Result<Model> {
    if !path.is_file() {
        let mut models = bundled();
        if let Some(at) = models.iter().position(|model| path == Path::new(name(model))) {
            return Ok(models.swap_remove(at));
        } else if !path.exists() {
            bail!("{} is neither a file nor a bundled model ({})", path.display(), bundled_names());
        }
    }
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Model::from_bytes(&bytes).with_context(|| format!("cannot use {}", path.display()))
}

/// The models at these paths, no two of which may be for one condition.
pub fn open_all(paths: &[PathBuf]) -> Result<Vec<Model>> {
    let mut models: Vec<Model> = Vec::new();
    for path in paths {
        let model = open(path)?;
        if let Some(at) = models.iter().position(|other| name(other) == name(&model)) {
            bail!(
                "{} and {} are both for {}; give one",
                paths[at].display(),
                path.display(),
                name(&model)
            );
        }
        models.push(model);
    }
    Ok(models)
}

/// The name of a model's condition.
pub fn name(model: &Model) -> &str {
    &model.condition().name
}
