//! The `radsift` command. Each subcommand is a module with `Args` and `run`.

#![allow(dead_code, reason = "the commands that use the shared modules are on their way")]

mod completions;
mod exit;
mod input;
mod lapsvm;
mod output;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(name = "radsift", version, about, after_help = exit::HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Lapsvm(lapsvm::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    exit::code(match Cli::parse().command {
        Command::Lapsvm(args) => lapsvm::run(args),
        Command::Completions(args) => completions::run(args),
    })
}
