//! Awkward wordings with their right verdicts, from each bundled condition's `cases.tsv`.

const FILES: &[&str] = include!(concat!(env!("OUT_DIR"), "/cases.rs"));

/// A model-written report, with its verdict for the condition that lists it.
pub struct Case {
    /// Whether it must be flagged.
    pub flags: bool,
    /// The report.
    pub text: String,
}

impl Case {
    /// The cases of one file.
    ///
    /// # Panics
    /// If a line is neither a comment nor a case.
    pub fn read_all(file: &str) -> impl Iterator<Item = Self> {
        file.lines().filter(|line| !line.starts_with('#')).map(|line| {
            let (flags, text) = match line.split_once('\t') {
                Some(("flag", text)) => (true, text),
                Some(("pass", text)) => (false, text),
                _ => panic!("a case starts with flag or pass, and a tab"),
            };
            Self { flags, text: text.replace("\\n", "\n") }
        })
    }
}

/// The cases of all the bundled conditions.
pub fn shipped_cases() -> impl Iterator<Item = Case> {
    FILES.iter().flat_map(|file| Case::read_all(file))
}
