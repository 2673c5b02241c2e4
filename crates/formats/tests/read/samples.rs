//! The same four reports in nine files.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::read;

#[test]
fn every_sample_reads_alike_whatever_its_name_and_gzipped_too() {
    let summary = |name: &str, bytes: &[u8]| {
        let import = read(name, bytes);
        assert_eq!((import.notices, import.failures), (vec![], vec![]), "{name}");
        import
            .reports
            .into_iter()
            .map(|report| (report.id, report.patient, report.date, report.text))
            .collect::<Vec<_>>()
    };
    let expected = summary("reports.jsonl", include_bytes!("../data/reports.jsonl"));
    assert_eq!(expected.len(), 4);
    assert_eq!(expected[1].1.as_deref(), Some("00417"));
    assert_eq!(expected[1].2.unwrap().to_string(), "2025-07-02");

    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data")).unwrap();
    for path in folder.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some())
    {
        let (name, bytes) = (path.display().to_string(), std::fs::read(&path).unwrap());
        let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
        packed.write_all(&bytes).unwrap();
        assert_eq!(summary(&name, &bytes), expected, "{name}");
        assert_eq!(summary("stdin", &packed.finish().unwrap()), expected, "{name}, gzipped");
    }
}
