//! Small documents, written by hand.

use std::io::Write;

use flate2::Compression;
use flate2::write::{DeflateEncoder, ZlibEncoder};
use rawzip::{CompressionMethod, ZipArchiveWriter};

/// A Word document with this body, and further parts by their kind of link, which is also their id.
pub fn word(body: &str, parts: &[(&str, &str)]) -> Vec<u8> {
    let link = |kind: &str, target: &str| {
        format!(r#"<Relationship Id="{kind}" Type="http://x/{kind}" Target="{target}"/>"#)
    };
    let links: String = parts.iter().map(|(kind, _)| link(kind, &format!("{kind}.xml"))).collect();
    let mut files = vec![
        (
            "_rels/.rels".to_owned(),
            format!(
                "<Relationships>{}</Relationships>",
                link("officeDocument", "/word/document.xml")
            ),
        ),
        (
            "word/_rels/document.xml.rels".to_owned(),
            format!("<Relationships>{links}</Relationships>"),
        ),
        (
            "word/document.xml".to_owned(),
            format!("<w:document><w:body>{body}</w:body></w:document>"),
        ),
    ];
    files.extend(
        parts.iter().map(|(kind, content)| (format!("word/{kind}.xml"), content.to_string())),
    );

    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for (name, content) in files {
        let (mut entry, config) =
            archive.new_file(&name).compression_method(CompressionMethod::DEFLATE).start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(content.as_bytes()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

pub fn paragraph(text: &str) -> String {
    format!("<w:p><w:r><w:t>{text}</w:t></w:r></w:p>")
}

pub fn cda(body: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><ClinicalDocument xmlns="urn:hl7-org:v3"><component>{body}</component></ClinicalDocument>"#
    )
}

pub fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn stream(entries: &str, data: impl AsRef<[u8]>) -> Vec<u8> {
    let head = format!("<<{entries} /Length {}>>\nstream\n", data.as_ref().len());
    [head.as_bytes(), data.as_ref(), b"\nendstream"].concat()
}

/// The operators that write a line in Helvetica, `y` points up the page.
pub fn line(x: u32, y: u32, text: &str) -> String {
    format!("BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n")
}

/// A PDF. Its pages know the font `/F`, the picture `/I`, and object 4 as the form `/X` and the font `/G`.
#[derive(Default)]
pub struct Pdf {
    /// Their content streams.
    pub pages: Vec<Vec<u8>>,
    /// Further entries of each page, and of the catalogue.
    pub page: String,
    pub catalogue: String,
    pub object: Vec<u8>,
}

impl Pdf {
    pub fn of(pages: &[impl AsRef<str>]) -> Self {
        Self {
            pages: pages.iter().map(|content| stream("", content.as_ref())).collect(),
            ..Self::default()
        }
    }

    pub fn bytes(self) -> Vec<u8> {
        let kids: String = (0..self.pages.len()).map(|at| format!("{} 0 R ", 5 + 2 * at)).collect();
        let font = "<</Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>";
        let resources =
            format!("/Resources<</Font<</F{font}/G 4 0 R>>/XObject<</I 3 0 R/X 4 0 R>>>>");
        let mut objects = vec![
            format!("<</Type/Catalog/Pages 2 0 R {}>>", self.catalogue).into_bytes(),
            format!(
                "<</Type/Pages/Kids[{kids}]/Count {}/MediaBox[0 0 595 842]{resources}>>",
                self.pages.len()
            )
            .into_bytes(),
            stream("/Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray", "0"),
            if self.object.is_empty() { b"null".to_vec() } else { self.object },
        ];
        for content in self.pages {
            let page = format!(
                "<</Type/Page/Parent 2 0 R/Contents {} 0 R {}>>",
                objects.len() + 2,
                self.page
            );
            objects.extend([page.into_bytes(), content]);
        }
        let (mut bytes, size) = (b"%PDF-1.7\n".to_vec(), objects.len() + 1);
        let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
        for (object, number) in objects.iter().zip(1..) {
            table += &format!("{:010} 00000 n \n", bytes.len());
            bytes.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
        }
        let end = format!(
            "{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n",
            bytes.len()
        );
        [bytes, end.into_bytes()].concat()
    }
}
