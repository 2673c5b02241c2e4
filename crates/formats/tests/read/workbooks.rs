//! XLSX workbooks, built here from their XML.

use std::io::{Cursor, Write};

use radsift_formats::FileError;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{dates, error, ids, read, texts};

fn archive(files: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Sheets are rows of `|`-separated cells. `#1:5` is the number 5 in style 1 (`00000`) or 2 (a
/// date).
fn workbook(sheets: &[&[&str]]) -> Vec<u8> {
    let cell = |text: &str| match text.strip_prefix('#').and_then(|number| number.split_once(':')) {
        Some((style, number)) => format!("<c s='{style}'><v>{number}</v></c>"),
        None => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let row =
        |cells: &&str| format!("<row>{}</row>", cells.split('|').map(cell).collect::<String>());
    let each = |part: &dyn Fn(usize) -> String| (0..sheets.len()).map(part).collect::<String>();
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |n, kind: &str, target: &str| {
        format!("<Relationship Id='r{n}' Type='{kind}' Target='{target}'/>")
    };
    let formats = "<numFmts><numFmt numFmtId='164' formatCode='00000'/></numFmts>";
    let styles = "<cellXfs><xf numFmtId='0'/><xf numFmtId='164'/><xf numFmtId='14'/></cellXfs>";
    let names = each(&|n| format!("<sheet name='S{n}' r:id='r{n}'/>"));
    let links =
        each(&|n| relation(n, &format!("{kind}/worksheet"), &format!("worksheets/{n}.xml")));
    let root = relation(0, &format!("{kind}/officeDocument"), "xl/workbook.xml");
    let mut files = vec![
        ("[Content_Types].xml".to_owned(), "<Types/>".to_owned()),
        ("_rels/.rels".to_owned(), format!("<Relationships>{root}</Relationships>")),
        ("xl/styles.xml".to_owned(), format!("<styleSheet>{formats}{styles}</styleSheet>")),
        (
            "xl/workbook.xml".to_owned(),
            format!("<workbook xmlns:r='{kind}'><sheets>{names}</sheets></workbook>"),
        ),
        (
            "xl/_rels/workbook.xml.rels".to_owned(),
            format!("<Relationships>{links}</Relationships>"),
        ),
    ];
    for (n, rows) in sheets.iter().enumerate() {
        let rows: String = rows.iter().map(row).collect();
        files.push((
            format!("xl/worksheets/{n}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    archive(&files)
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
