//! XLSX workbooks.

use radsift_formats::FileError;

use crate::xlsx::{archive, sharing};
use crate::{dates, error, ids, read, texts};

pub fn workbook(sheets: &[&[&str]]) -> Vec<u8> {
    sharing(sheets, "")
}

#[test]
fn numbers_read_as_the_sheet_shows_them() {
    let import = read(
        "a",
        workbook(&[&[
            "id|date|text",
            "#1:417|#2:45730.5|a_x000D_\nb",
            "#0:123456789012|#0:45731|c",
        ]]),
    );
    assert_eq!((ids(&import), texts(&import)), (vec!["00417", "123456789012"], vec!["a\nb", "c"]));
    assert_eq!(dates(&import), ["2025-03-14", "2025-03-15"]);
}

#[test]
fn every_sheet_of_reports_is_read_and_notes_are_not() {
    let import = read(
        "a",
        workbook(&[
            &["Notes", "Exported in March."],
            &["text", "a"],
            &[],
            &["id|line|text", "B|2|c", "B|1|b"],
        ]),
    );
    assert_eq!((ids(&import), texts(&import)), (vec!["a [S1]:2", "B"], vec!["a", "b\nc"]));
    assert_eq!(
        import.tables.iter().map(|table| table.used).collect::<Vec<_>>(),
        [false, true, true]
    );
    assert_eq!(import.failures, []);
    assert_eq!(
        error(read("a", workbook(&[&["Nr|Befund", "1|Mass."], &[]]))),
        FileError::NoTextColumn
    );
}

#[test]
fn a_sheet_of_reports_under_unfamiliar_names_is_not_taken_for_notes() {
    let row = "A100|There is an incidental 9 mm nodule in the right lower lobe, which is new since the last study of the chest.";
    let import = read("a", workbook(&[&["Accession|Befund", row, row], &["text", "a"]]));
    assert_eq!(
        (texts(&import), &import.failures[0].error),
        (vec!["a"], &FileError::UnfamiliarText(2))
    );
}

#[test]
fn other_archives_are_named() {
    let holding = |path: &str| error(read("a", archive(&[(path.to_owned(), String::new())])));
    assert!(holding("word/document.xml").to_string().contains("damaged or incomplete document"));
    assert!(holding("reports.csv").to_string().contains("unpack it"));
    assert_eq!(error(read("a", &workbook(&[&["text", "a"]])[..200])), FileError::Workbook);
}

#[test]
fn a_workbook_too_large_to_unpack_is_refused() {
    let mut packed = workbook(&[&["text", "a"]]);
    // The unpacked size is 24 bytes into an entry of the archive's directory.
    let entry = packed.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    packed[entry + 24..entry + 28].copy_from_slice(&(2_u32 << 30).to_le_bytes());
    assert_eq!(
        error(read("a", packed)).to_string(),
        "the unpacked workbook is over the limit of 1024 MB; split the file"
    );
}

#[test]
fn a_sheet_of_reports_that_fits_no_header_is_not_taken_for_notes() {
    let import = read("a", workbook(&[&["id|text", "A|Clear."], &["Liver metastases.|B|100"]]));
    assert_eq!((ids(&import), &import.failures[0].error), (vec!["A"], &FileError::NoTextColumn));
}
