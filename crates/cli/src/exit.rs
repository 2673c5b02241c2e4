//! How a command ends.

use std::fmt;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

use crate::terminal;

/// The exit codes, as `--help` lists them. Clap itself exits with 2.
pub const HELP: &str = "\
Exit codes:
  0  Done, whether or not anything was flagged
  1  Failed
  2  The command line is wrong
  3  Done, but some files, rows or parts could not be read; they are named on standard error";

/// How a command ended that did its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Done {
    /// Nothing was left out.
    Fully,
    /// Some input could not be read, and the user has been told which.
    Partly,
}

/// A wrong command line that clap cannot see.
#[derive(Debug)]
struct Misuse(String);

impl fmt::Display for Misuse {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// An error that exits as clap's own do.
pub fn misuse(message: impl fmt::Display) -> anyhow::Error {
    anyhow::Error::msg(Misuse(message.to_string()))
}

/// Reports an error, and gives the process's exit code.
pub fn code(result: anyhow::Result<Done>) -> ExitCode {
    match result {
        Ok(Done::Fully) => ExitCode::SUCCESS,
        Ok(Done::Partly) => ExitCode::from(3),
        // The reader of a pipe, such as `head`, has all that it wants.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|e| e.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            terminal::say(format_args!("error: {error:#}"));
            if error.is::<Misuse>() { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
    }
}

/// Makes a panic tell only its place, because its message may quote a report.
pub fn hide_panic_messages() {
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        terminal::say(format_args!("internal error at {place}"));
    }));
}
