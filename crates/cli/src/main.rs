//! The `radsift` command. Each subcommand is a module with `Args` and `run`.

mod annotate;
mod bundle;
mod classify;
mod completions;
mod exit;
mod input;
mod inspect;
mod json;
mod lapsvm;
mod models;
mod output;
mod pipeline;
mod stock;
mod terminal;
mod track;
mod training;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Screening makes many small, short-lived allocations, which the system allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(name = "radsift", version, about, after_help = format!("{}\n\n{}", models::help(), exit::HELP))]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Classify(classify::Args),
    Track(track::Args),
    Annotate(annotate::Args),
    Train(training::train::Args),
    Evaluate(training::evaluate::Args),
    Suggest(training::suggest::Args),
    Teach(training::teach::Args),
    Inspect(inspect::Args),
    Bundle(bundle::Args),
    Lapsvm(lapsvm::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    exit::hide_panic_messages();
    exit::code(match Cli::parse().command {
        Command::Classify(args) => classify::run(args),
        Command::Track(args) => track::run(args),
        Command::Annotate(args) => annotate::run(args),
        Command::Train(args) => training::train::run(args),
        Command::Evaluate(args) => training::evaluate::run(args),
        Command::Suggest(args) => training::suggest::run(args),
        Command::Teach(args) => training::teach::run(args),
        Command::Inspect(args) => inspect::run(args),
        Command::Bundle(args) => bundle::run(args),
        Command::Lapsvm(args) => lapsvm::run(args),
        Command::Completions(args) => completions::run(args),
    })
}
