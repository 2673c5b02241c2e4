//! Finds the reports that hold some words, in any letter case.

use memchr::memmem::Finder;
use radsift_formats::Report;

pub(crate) struct Search {
    words: Vec<Finder<'static>>,
    is_ascii: bool,
    /// Whether a word could be part of a date such as 2025-03.
    wants_date: bool,
    haystack: String,
}

impl Search {
    pub fn new(query: &str) -> Self {
        let finder = |word: &str| Finder::new(word).into_owned();
        Self {
            words: query.to_lowercase().split_whitespace().map(finder).collect(),
            is_ascii: query.is_ascii(),
            wants_date: query.contains('-'),
            haystack: String::new(),
        }
    }

    /// Whether the words are all in a report, if there is one, and in some `more` fields.
    pub fn finds(&mut self, report: Option<&Report>, more: &[String]) -> bool {
        if self.words.is_empty() {
            return true;
        }
        let date = report
            .and_then(|own| own.date)
            .filter(|_| self.wants_date)
            .map(|date| date.to_string());
        let fields = report.into_iter().flat_map(|report| {
            let optional = [&report.patient, &report.exam, &date].into_iter().flatten();
            let details = report.details.iter().map(|detail| &detail.value);
            optional.chain(details).chain([&report.id, &report.text])
        });
        self.haystack.clear();
        for field in fields.chain(more) {
            self.haystack.push_str(field);
            self.haystack.push('\n');
        }
        if self.is_ascii {
            self.haystack.make_ascii_lowercase();
        } else {
            self.haystack = self.haystack.to_lowercase();
        }
        self.words.iter().all(|word| word.find(self.haystack.as_bytes()).is_some())
    }
}
