//! What is text in Word, RTF, HTML and CDA, and where its lines end.

use radsift_documents::{Header, Kind, Unread};

use crate::make::{cda, paragraph, word};
use crate::{read, whole};

#[test]
fn kinds_are_told_by_their_start() {
    for (bytes, kind) in [
        ("\r\n%PDF-1.4", Some(Kind::Pdf)),
        ("\u{feff}{\\rtf1", Some(Kind::Rtf)),
        ("<?xml?><?xml-stylesheet?><!-- <a> --><v3:ClinicalDocument>", Some(Kind::Cda)),
        ("<!DOCTYPE HTML>", Some(Kind::Html)),
        ("<Bundle>", None),
        ("<5 mm. See %PDF-", None),
    ] {
        assert_eq!(Kind::of(bytes.as_bytes()), kind, "{bytes}");
    }
}

#[test]
fn rtf_gives_characters_in_every_spelling() {
    for (body, text) in [
        ("le\\-si\r\non 2\\~\\'d7\\~3 \\{a\\}", "lesion 2 × 3 {a}"),
        (r"\u8804?5 \uc2\u8805\'81\'86 6 \uc0\u181 m", "≤5 ≥ 6 µm"),
        (r"\u-10187?\u-9216? \u8211\par b", "𝐀 –\nb"),
        (r"{\fonttbl{\f1\fcharset2 S;}{\f2\fcharset161 G;}}{\f1\'b3}6 {\f2\'ec}m \'e9", "≥6 μm é"),
        (r"\ansicpg1250 \'e8", "č"),
        ("2 × 3\\\nb", "2 × 3\nb"),
        (r"a{\pict\bin3 }}}}b{\*\new c}{\v end}", "ab"),
        (r"lesion{\super 1} 4 mm{\super 3}", "lesion 1 4 mm3"),
        (
            r"\intbl Liver\cell A cyst.\cell\row\intbl a\par b\cell c\cell\row",
            "Liver:\tA cyst.\na\nb\nc",
        ),
    ] {
        assert_eq!(whole(format!("{{\\rtf1 {body}}}")), text);
    }
    assert_eq!(read(r"{\rtf1\ansicpg932 2\'81\'7e3}").unread, [Unread::Font]);
}

#[test]
fn word_gives_signs_and_leaves_out_instructions() {
    let runs = r#"<w:pPr><w:tabs><w:tab/></w:tabs><w:numPr><w:numId w:val="3"/></w:numPr></w:pPr>
        <w:r><w:instrText>PAGE</w:instrText><w:sym w:char="F0B3"/><w:t>6 &amp; T2</w:t><w:noBreakHyphen/><w:t>w</w:t><w:br/><w:t>&#181;</w:t></w:r>"#;
    assert_eq!(whole(word(&format!("<w:p>{runs}</w:p>"), &[])), "- ≥6 & T2-w\nµ");
}

#[test]
fn html_keeps_line_ends_unless_it_is_a_page_of_paragraphs() {
    assert_eq!(
        whole("<div>No effusion\n  14 mm nodule<!-- a --></div>"),
        "No effusion\n14 mm nodule"
    );
    assert_eq!(
        whole("<body><p>No\n<b>mass</b></p><p>&le;&nbsp;2</p>\n<p>c</p>"),
        "No mass\n≤ 2\nc"
    );
    assert_eq!(
        whole("<table>\n<tr>\n<th>Lesion\n<th>Size (mm)\n<tr><td><p>A</p><td>9</table>"),
        "Lesion\tSize (mm)\nA\t9"
    );
}

#[test]
fn a_large_picture_is_unread_and_a_logo_is_not() {
    let sized: [fn(u32) -> Vec<u8>; 4] = [
        |side| format!("<p>Text<img width={0} height={0}>", side * 4 / 3).into(),
        |side| {
            format!(r"{{\rtf1 Text{{\*\shppict{{\pict\picwgoal{0}\pichgoal{0} 00}}}}}}", side * 20)
                .into()
        },
        |side| {
            word(
                &format!(
                    r#"{}<pic:pic><pic:spPr><a:xfrm><a:ext cx="{1}" cy="{1}"/></a:xfrm></pic:spPr></pic:pic>"#,
                    paragraph("Text"),
                    side * 12_700
                ),
                &[],
            )
        },
        |side| {
            word(
                &format!(
                    r#"{}<v:shape style="width:{side}pt;height:{side}pt"><v:imagedata/></v:shape>"#,
                    paragraph("Text")
                ),
                &[],
            )
        },
    ];
    for document in sized {
        assert_eq!(
            (whole(document(100)), read(document(400)).unread),
            ("Text".to_owned(), vec![Unread::Image])
        );
    }
    assert_eq!(read("<body><img src='scan.png'>").unread, [Unread::Scan]);
}

#[test]
fn cda_states_its_patient_and_study() {
    let header = r#"<title>CT chest</title><effectiveTime value="20250320"/>
        <recordTarget><patientRole><id root="2.16.840.1.113883.4.1" extension="999"/><id root="1.2" extension="00417"/></patientRole></recordTarget>
        <documentationOf><serviceEvent><effectiveTime><low value="202503140900"/></effectiveTime></serviceEvent></documentationOf><component>"#;
    let document = read(
        cda("<section><title>Findings</title><text>Clear.</text></section>")
            .replace("<component>", header),
    );
    let [patient, authority, time] =
        ["00417", "1.2", "202503140900"].map(|value| Some(value.to_owned()));
    assert_eq!(document.header, Header { patient, authority, time, exam: None });
    assert_eq!(document.text, "CT chest\n\nFindings\nClear.");
    assert_eq!(
        read(cda("<nonXMLBody><text><reference value='a.pdf'/></text></nonXMLBody>")).unread,
        [Unread::Enclosed]
    );
}
