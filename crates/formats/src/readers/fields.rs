//! The patient, date and study that a report's own header names: `MRN: 00417` on a line, or a label
//! in a table with its value beside or below it.

use std::collections::BTreeMap;

use crate::date::Written;
use crate::table::{Name, recognise};
use crate::{ColumnRole, Date, DateOrder, FileError};

/// The lines at either end that are searched for the date and the study. A document's text boxes and
/// footers come last.
const END_LINES: usize = 30;

/// A longer line is prose.
const LINE_BYTES: usize = 240;

/// The most words in a label, and in a date.
const WORDS: usize = 4;

/// Words that make the label after them another study's or another person's.
const OTHERS: [&str; 16] = [
    "prior",
    "previous",
    "comparison",
    "compared",
    "last",
    "next",
    "baseline",
    "up",
    "followup",
    "birth",
    "outside",
    "external",
    "old",
    "former",
    "mothers",
    "donor",
];

/// Labels of the patient's id that only documents have. They rank below the names of columns.
const PATIENT_LABELS: [&str; 7] =
    ["hospno", "hospnum", "hospnumber", "hospid", "uhid", "uhidno", "uhidnumber"];

struct Field {
    label: Name,
    role: ColumnRole,
    /// Lower is surer.
    rank: usize,
    line: usize,
    value: String,
}

pub(super) struct Fields {
    /// Surest first.
    all: Vec<Field>,
    /// The order of day and month, if the dates in the header show just one.
    order: Option<DateOrder>,
}

impl Fields {
    /// Refuses the text of several patients, whose findings would all go to the first.
    pub fn of(text: &str) -> Result<Self, FileError> {
        let lines: Vec<&str> =
            text.split(['\r', '\n']).filter(|line| !line.trim().is_empty()).collect();
        let mut all = Vec::new();
        for (at, line) in lines.iter().enumerate().filter(|(_, line)| line.len() <= LINE_BYTES) {
            let is_near_end = at < END_LINES || at + END_LINES >= lines.len();
            let found = on_line(line, at, &lines[at + 1..]).into_iter();
            all.extend(found.filter(|field| is_near_end || field.role == ColumnRole::Patient));
        }
        all.sort_by_key(|field| (field.line >= END_LINES, field.rank));

        let words = lines.iter().take(END_LINES).flat_map(|line| line.split_whitespace());
        let mut orders =
            words.filter(|word| word.len() >= 8).filter_map(|word| match Written::parse(word) {
                Ok(Some(Written::Shows(order, _))) => Some(order),
                _ => None,
            });
        let order = orders.next().filter(|first| orders.all(|order| order == *first));
        let fields = Self { all, order };
        if fields.names_several_patients() {
            return Err(FileError::Unsupported {
                what: "a document that names several patients",
                remedy: "save each report as a file of its own, or a table of them as .xlsx or CSV",
            });
        }
        Ok(fields)
    }

    fn with_role(&self, role: ColumnRole) -> impl Iterator<Item = &Field> {
        self.all.iter().filter(move |field| field.role == role)
    }

    pub fn patient(&self) -> Option<String> {
        self.with_role(ColumnRole::Patient).next().map(|field| field.value.clone())
    }

    /// Whether one label for the patient stands on another line with another id.
    fn names_several_patients(&self) -> bool {
        let bare = |field: &Field| field.value.replace(|c: char| !c.is_alphanumeric(), "");
        let mut firsts = BTreeMap::new();
        self.with_role(ColumnRole::Patient).any(|id| {
            let first = *firsts.entry(id.label.as_str()).or_insert(id);
            id.line != first.line && bare(id) != bare(first)
        })
    }

    pub fn exam(&self) -> Option<String> {
        self.with_role(ColumnRole::Exam).next().map(|field| field.value.clone())
    }

    /// A date with two meanings stays unknown if nothing settles it. The verdict does not need it.
    pub fn date(&self, order: Option<DateOrder>) -> Option<Date> {
        let field = self.with_role(ColumnRole::Date).next()?;
        Written::parse(&field.value).ok()??.under(order.or(self.order))
    }
}

fn cells(line: &str) -> Vec<&str> {
    let cells = line.split(['\t', '|']).flat_map(|part| part.split("   "));
    cells.map(str::trim).filter(|cell| !cell.is_empty()).collect()
}

fn on_line(line: &str, number: usize, below: &[&str]) -> Vec<Field> {
    let (row, mut found) = (cells(line), Vec::new());
    for (column, cell) in row.iter().enumerate() {
        let words = words(cell);
        let labels: Vec<Label> =
            (0..words.len()).filter_map(|start| Label::at(&words, start)).collect();
        for (at, &Label { role, rank, start, end }) in labels.iter().enumerate() {
            if labels[..at].last().is_some_and(|before| before.end > start) {
                continue;
            }
            let label = Name::new(&words[start..end].concat());
            let field = |line, words: &[&str]| {
                Some(Field { label: label.clone(), role, rank, line, value: value(role, words)? })
            };
            let next = labels[at..].iter().map(|label| label.start).find(|&next| next >= end);
            if end < words.len() {
                found.extend(field(number, &words[end..next.unwrap_or(words.len())]));
            } else if let Some(beside) =
                row.get(column + 1).and_then(|cell| field(number, &self::words(cell)))
            {
                found.push(beside);
            } else if role != ColumnRole::Exam {
                // Two rows are enough to show a table of several patients.
                let rows = below
                    .iter()
                    .take(2)
                    .map(|line| cells(line))
                    .take_while(|cells| cells.len() == row.len());
                let under =
                    |(cells, line): (Vec<&str>, usize)| field(line, &self::words(cells[column]));
                found.extend(rows.zip(number + 1..).map_while(under));
            }
        }
    }
    found
}

/// A cell's words, of which a label's last keeps its colon.
fn words(cell: &str) -> Vec<&str> {
    let parts = cell.split_whitespace().flat_map(|word| match word.find(':') {
        Some(at) if !word[..at].contains(|c: char| c.is_ascii_digit()) => {
            [&word[..=at], &word[at + 1..]]
        }
        _ => [word, ""],
    });
    parts.filter(|word| !word.is_empty()).collect()
}

#[derive(Clone, Copy)]
struct Label {
    role: ColumnRole,
    rank: usize,
    /// Its words.
    start: usize,
    end: usize,
}

impl Label {
    fn at(words: &[&str], start: usize) -> Option<Self> {
        let before = start.checked_sub(1).map(|at| words[at]);
        // Names are made of letters, and in a sentence only a capital starts one.
        if !words[start].starts_with(|c: char| c.is_uppercase() || start == 0 && c.is_alphabetic())
        {
            return None;
        }
        (start + 1..=words.len().min(start + WORDS)).rev().find_map(|end| {
            let is_marked = words[end - 1].ends_with(':') || start == 0 && end == words.len();
            let has_number = words
                .get(end)
                .is_some_and(|next| next.len() >= 4 && next.contains(|c: char| c.is_ascii_digit()))
                || words.get(end..end + 3).is_some_and(is_nhs_number);
            if !is_marked && !has_number
                || words[start..end - 1].iter().any(|word| word.ends_with(':'))
            {
                return None;
            }
            let name = Name::new(&words[start..end].concat());
            let (role, rank) = match PATIENT_LABELS.contains(&name.as_str()) {
                true => (ColumnRole::Patient, usize::MAX),
                false => recognise(&name)?,
            };
            // "Date" alone may end any label, such as "Print Date".
            let is_whole = before.is_none_or(|word| {
                word.ends_with([',', ';', '-']) || word.contains(|c: char| c.is_ascii_digit())
            });
            let is_label = match role {
                ColumnRole::Patient => true,
                ColumnRole::Date => is_whole || is_marked && end - start > 1,
                ColumnRole::Exam => is_marked && is_whole,
                _ => false,
            };
            let is_other = before.is_some_and(|word| OTHERS.contains(&Name::new(word).as_str()));
            (is_label && !is_other).then_some(Self { role, rank, start, end })
        })
    }
}

fn is_nhs_number(groups: &[&str]) -> bool {
    let digits = |group: &&str| group.bytes().take_while(u8::is_ascii_digit).count();
    groups.iter().map(digits).eq([3, 3, 4])
}

/// The value that these words start with, if it suits the role.
fn value(role: ColumnRole, words: &[&str]) -> Option<String> {
    let own = words.iter().take_while(|word| !word.ends_with(':')).copied();
    let is_digits = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    match role {
        ColumnRole::Patient => {
            // An NHS number is written in three groups.
            let groups = own.clone().take_while(|word| is_digits(word) && word.len() <= 4).count();
            let id = own.take(groups.max(1)).collect::<Vec<_>>().join(" ");
            let id = id.trim_matches(|c: char| !c.is_alphanumeric());
            // "Patient:" is followed by a name or an age as often as by an id.
            let is_age = id.len() < 4 && words.len() > 1
                || id.len() <= 4 && id.ends_with(char::is_alphabetic);
            let is_id = id.chars().filter(char::is_ascii_digit).count() * 2 >= id.len().max(1);
            (is_id && !is_age).then(|| id.to_owned())
        }
        ColumnRole::Date => {
            // The fewest words that make a date, lest a name that follows be taken for its month.
            let own: Vec<&str> = own.take(WORDS).collect();
            let is_date =
                |text: &String| text.len() > 5 && matches!(Written::parse(text), Ok(Some(_)));
            (1..=own.len()).map(|count| own[..count].join(" ")).find(is_date)
        }
        _ => Some(own.collect::<Vec<_>>().join(" "))
            .filter(|exam| !exam.is_empty() && recognise(&Name::new(exam)).is_none()),
    }
}
