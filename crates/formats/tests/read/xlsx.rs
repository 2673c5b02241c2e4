//! Builds workbooks from their XML.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub fn archive(files: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Sheets are rows of `|`-separated cells. `#1:5` is the number 5 in style 1 (`00000`) or 2 (a
/// date), and `$` is the `shared` string.
pub fn sharing(sheets: &[&[&str]], shared: &str) -> Vec<u8> {
    let cell = |text: &str| match text.strip_prefix('#').and_then(|number| number.split_once(':')) {
        Some((style, number)) => format!("<c s='{style}'><v>{number}</v></c>"),
        None if text == "$" => "<c t='s'><v>0</v></c>".to_owned(),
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
        ("xl/sharedStrings.xml".to_owned(), format!("<sst><si><t>{shared}</t></si></sst>")),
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
