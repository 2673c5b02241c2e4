//! The flags and messages of every command that reads reports.

pub mod folder;
mod source;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use radsift_formats::{
    ColumnRole, DateOrder, Event, FileError, Format, Input, Options, Outcome, Pass, Report, Source,
};
use radsift_text::StockText;

use crate::exit::Done;
use crate::{output, stock, terminal};

/// How to read the input files.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct InputArgs {
    /// Say what a column holds, by its name or number: text="Report Body", patient=2
    ///
    /// Columns with usual names need no flag. Roles: id, patient, authority, date, exam, line,
    /// status, issued, label, ignore, text, indication, technique, comparison, findings, impression,
    /// recommendation, addendum.
    #[arg(long = "column", value_name = "ROLE=COLUMN", value_parser = column)]
    columns: Vec<(String, ColumnRole)>,

    /// How to read 03/04/2025, where no date in the files settles it
    #[arg(long, value_name = "ORDER", value_parser = choice(&[("day-first", DateOrder::DayFirst), ("month-first", DateOrder::MonthFirst)]))]
    date_order: Option<DateOrder>,

    /// The kind of the files, where it is not told rightly from their content
    #[arg(long, value_name = "KIND", value_parser = choice(&[("text", Format::Text), ("table", Format::Table), ("json", Format::Json), ("hl7", Format::Hl7)]))]
    input_format: Option<Format>,

    /// Set your site's own stock text aside: a text file of paragraphs with empty lines between them
    #[arg(long, value_name = "FILE")]
    stock: Option<PathBuf>,

    /// Show no progress or counts; unread rows and files are still named
    #[arg(long, short)]
    pub quiet: bool,

    /// Whether the command wants the files' other columns.
    #[arg(skip)]
    pub keeps_details: bool,
}

pub fn choice<T: Copy + Send + Sync>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    let value = |name: String| {
        choices.iter().find(|(known, _)| *known == name).expect("clap checked the name").1
    };
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name)).map(value)
}

fn column(flag: &str) -> Result<(String, ColumnRole), String> {
    let (role, column) = flag.split_once('=').ok_or("write ROLE=COLUMN, such as text=Narrative")?;
    let role = ColumnRole::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(role));
    Ok((
        column.to_owned(),
        role.ok_or_else(|| {
            format!("the roles are {}", ColumnRole::ALL.map(ColumnRole::name).join(", "))
        })?,
    ))
}

impl InputArgs {
    /// The paragraphs to set aside; none without `--stock`.
    pub fn stock(&self) -> Result<StockText> {
        self.stock.as_deref().map_or(Ok(StockText::default()), |path| Ok(stock::open(path)?.1))
    }

    /// Refuses to write over the list of stock paragraphs.
    pub fn check_output(&self, path: &Path) -> Result<()> {
        output::check_not_input(path, &self.stock)
    }

    /// Reads the files into memory, with their labels and evidence for `conditions`.
    pub fn load(&self, paths: &[PathBuf], conditions: &[String]) -> Result<(Vec<Report>, Done)> {
        let mut reports = Vec::new();
        let done = self.stream(paths, conditions, true, &mut |report| {
            reports.push(report);
            ControlFlow::Continue(())
        })?;
        Ok((reports, done))
    }

    /// Hands over each report in turn, and tells the user of everything else. It fails if none can
    /// be read.
    ///
    /// `own_terminal` is false where results are printed meanwhile, which a progress bar would
    /// garble.
    pub fn stream(
        &self,
        paths: &[PathBuf],
        conditions: &[String],
        own_terminal: bool,
        on_report: &mut dyn FnMut(Report) -> ControlFlow<()>,
    ) -> Result<Done> {
        let inputs = self.inputs(paths, conditions)?;
        let chatty = !self.quiet && io::stderr().is_terminal();
        let bar = if chatty && own_terminal {
            terminal::progress("Reading", inputs.iter().map(|input| input.source.size()).sum())
        } else {
            indicatif::ProgressBar::hidden()
        };
        let say = |message: &dyn std::fmt::Display| {
            bar.suspend(|| terminal::say(terminal::safe(&message.to_string())))
        };
        let (mut done, mut stopped, mut fatal) = (Done::Fully, false, None);
        let tally = radsift_formats::read(&inputs, &mut |event| {
            match event {
                Event::Report(report) => return on_report(report).map_break(|()| stopped = true),
                Event::Progress(progress) if progress.pass == Pass::Survey => bar.tick(),
                Event::Progress(progress) => bar.set_position(progress.bytes),
                Event::Table(reading)
                    if !reading.used || chatty && reading.header_row.is_some() =>
                {
                    say(&reading)
                }
                Event::Table(_) => {}
                Event::Notice(notice)
                    if matches!(notice.outcome, Outcome::Rejected(_) | Outcome::Unread(_)) =>
                {
                    done = Done::Partly;
                    say(&notice);
                }
                Event::Notice(notice) if !self.quiet => say(&notice),
                Event::Notice(_) => {}
                Event::Failure(failure) => {
                    done = Done::Partly;
                    let message = format!("{failure}{}", remedy(&failure.error));
                    if inputs.len() == 1 && failure.records_read == 0 {
                        fatal = Some(message);
                    } else {
                        say(&message);
                    }
                }
            }
            ControlFlow::Continue(())
        });
        bar.finish_and_clear();
        if !self.quiet && !stopped && tally.records() != tally.reports {
            terminal::say(tally);
        }
        if fatal.is_some() || tally.reports == 0 && done == Done::Partly {
            bail!(fatal.unwrap_or_else(|| "no report could be read".to_owned()));
        }
        Ok(done)
    }

    fn inputs(
        &self,
        paths: &[PathBuf],
        conditions: &[String],
    ) -> Result<Vec<Input<source::Origin>>> {
        let options = Options {
            format: self.input_format,
            columns: self.columns.clone(),
            date_order: self.date_order,
            conditions: conditions.to_vec(),
            details: self.keeps_details,
        };
        let mut found = Vec::new();
        for path in paths {
            let before = found.len();
            source::find(path, &mut found)?;
            ensure!(found.len() > before, "the folder {} has no files", path.display());
        }
        Ok(found
            .into_iter()
            .map(|(name, source)| Input { name, source, options: options.clone() })
            .collect())
    }
}

/// The flag that answers a question.
fn remedy(error: &FileError) -> String {
    match error {
        FileError::NoTextColumn => "; name it with --column text=COLUMN".to_owned(),
        FileError::UnfamiliarText(number) => {
            format!("; add --column text={number}, findings={number} or ignore={number}")
        }
        FileError::AmbiguousDates(_) => {
            "; add --date-order day-first or --date-order month-first".to_owned()
        }
        _ => String::new(),
    }
}
