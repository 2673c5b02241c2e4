//! `radsift completions`

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::exit::Done;

/// Print a script that completes commands and flags in your shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  radsift completions bash > ~/.local/share/bash-completion/completions/radsift
  radsift completions fish > ~/.config/fish/completions/radsift.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: Args) -> Result<Done> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "radsift", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Done::Fully)
}
