//! What must hold of any files.

use radsift_formats::{Format, Import, Input, Options, read_all};

/// Reads files together, as this format or as whatever they seem to be.
pub fn read<'a>(files: impl Iterator<Item = (usize, &'a [u8])>, format: Option<Format>) -> Import {
    let options = Options { format, conditions: vec!["liver".to_owned()], ..Options::default() };
    let input = |(name, source): (usize, _)| Input {
        name: name.to_string(),
        source,
        options: options.clone(),
    };
    let import = read_all(&files.map(input).collect::<Vec<_>>());
    assert!(import.tally.records() > 0 || !import.failures.is_empty(), "nothing was said");
    assert_eq!(import.tally.reports, import.reports.len() as u64);
    for report in &import.reports {
        assert!(!report.id.is_empty() && !report.text.trim().is_empty());
        let evidence = report.evidence.iter().map(|evidence| &evidence.span);
        for span in evidence.chain(&report.targets).chain(&report.versions) {
            assert!(report.text.get(span.start as usize..span.end as usize).is_some());
        }
    }
    import
}
