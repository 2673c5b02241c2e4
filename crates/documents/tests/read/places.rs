//! A sentence in any place that can hold text is read whole, or the document says that a part is unread.

use base64::prelude::*;
use proptest::prelude::*;
use radsift_documents::Unread::{self, *};

use crate::make::{Pdf, cda, line, paragraph, stream, word};
use crate::{read, seeded, unwrapped};

/// The report's own sentence, which no other place may cut or hide.
const BODY: &str = "The heart is normal in size.";

/// A document with a sentence planted in it, and why that is unread, if it is.
type Planted = (Vec<u8>, Option<Unread>);

/// Each template with the sentence in place of `@`.
fn plant(
    sentence: &str,
    templates: &[(&str, Option<Unread>)],
    make: impl Fn(String) -> Vec<u8>,
) -> Vec<Planted> {
    templates
        .iter()
        .map(|(template, unread)| (make(template.replace('@', sentence)), *unread))
        .collect()
}

fn in_word(sentence: &str) -> Vec<Planted> {
    let boxed = "<w:txbxContent><w:p><w:r><w:t>@</w:t></w:r></w:p></w:txbxContent>";
    let floating = [
        (
            &*format!(
                "<w:r><w:pict><v:shape><v:textbox>{boxed}</v:textbox></v:shape></w:pict></w:r>"
            ),
            None,
        ),
        (
            &format!(
                "<w:r><mc:AlternateContent><mc:Choice>{boxed}</mc:Choice><mc:Fallback>{boxed}</mc:Fallback></mc:AlternateContent></w:r>"
            ),
            None,
        ),
        (r#"<w:r><w:pict><v:shape><v:textpath string="@"/></v:shape></w:pict></w:r>"#, None),
        ("<w:del><w:r><w:delText>@</w:delText></w:r></w:del>", Some(Deleted)),
        ("<w:r><w:rPr><w:strike/></w:rPr><w:t>@</w:t></w:r>", Some(Deleted)),
        ("<w:r><w:rPr><w:vanish/></w:rPr><w:t>@</w:t></w:r>", Some(Hidden)),
    ];
    let inline = [
        "<w:ins><w:r><w:t>@</w:t></w:r></w:ins>",
        "<w:moveFrom><w:r><w:t>@</w:t></w:r></w:moveFrom><w:moveTo><w:r><w:t>@</w:t></w:r></w:moveTo>",
        "<w:hyperlink><w:r><w:t>@</w:t></w:r></w:hyperlink>",
        "<w:sdt><w:sdtContent><w:r><w:t>@</w:t></w:r></w:sdtContent></w:sdt>",
        "<w:fldSimple><w:r><w:t>@</w:t></w:r></w:fldSimple>",
        r#"<w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>@</w:t></w:r>"#,
        r#"<w:r><w:fldChar><w:ffData><w:ddList><w:result w:val="1"/><w:listEntry w:val="No"/><w:listEntry w:val="@"/></w:ddList></w:ffData></w:fldChar></w:r>"#,
        "<w:tbl><w:tr><w:tc><w:tbl><w:tr><w:tc><w:p><w:r><w:t>@</w:t></w:r></w:p></w:tc></w:tr></w:tbl></w:tc></w:tr></w:tbl>",
    ];
    let (start, end) = BODY.split_at(6);
    let mut all = plant(sentence, &floating, |runs| {
        word(
            &format!("<w:p><w:r><w:t>{start}</w:t></w:r>{runs}<w:r><w:t>{end}</w:t></w:r></w:p>"),
            &[],
        )
    });
    all.extend(plant(sentence, &inline.map(|runs| (runs, None)), |runs| {
        word(&format!("{}<w:p>{runs}</w:p>", paragraph(BODY)), &[])
    }));
    let part = format!("<part>{}</part>", paragraph(sentence));
    for kind in ["header", "footer", "footnotes", "endnotes", "comments", "diagramData", "chart"] {
        all.push((word(&paragraph(BODY), &[(kind, &part)]), None));
    }
    let chunk = paragraph(BODY) + r#"<w:altChunk r:id="aFChunk"/>"#;
    all.push((word(&chunk, &[("aFChunk", &format!("{{\\rtf1 {sentence}}}"))]), None));
    all.push((
        word(&chunk, &[("aFChunk", &format!("MIME-Version: 1.0\n\n{sentence}"))]),
        Some(Enclosed),
    ));
    all.push((word(&paragraph(BODY), &[("oleObject", sentence)]), Some(Enclosed)));
    all
}

fn in_rtf(sentence: &str) -> Vec<Planted> {
    let floating = [
        (r"{\header @\par}", None),
        (r"{\footerf @\par}", None),
        (r"{\super\chftn{\*\footnote\pard\plain @}}", None),
        (r"{\*\atnauthor A}\chatn{\*\annotation{\*\atnref 0}@}", None),
        (r"{\shp{\*\shpinst{\sp{\sn fLine}{\sv 0}}{\shptxt @\par}}{\shprslt @}}", None),
        (r"{\*\do\dptxbx{\dptxbxtext @}}", None),
        (r"{\deleted @}", Some(Deleted)),
        (r"{\fonttbl{\f0 Arial;}@\par}", Some(Damaged)),
        (r"\strike @\strike0 ", Some(Deleted)),
        (r"\v @\plain ", Some(Hidden)),
        (r"{\object\objemb{\*\objdata 00}{\result}}", Some(Enclosed)),
    ];
    let after = [
        r"{\revised @}}",
        r"{\field{\*\fldinst FORMTEXT}{\fldrslt @}}}",
        r"\trowd\intbl @\cell\row}",
        r"\intbl\itap2 @\nestcell{\*\nesttableprops\nestrow}{\nonesttables\par}\cell\row}",
        r"}{\rtf1{\fonttbl{\f0 Arial;}}@}",
        "}\r\n@",
    ];
    let (start, end) = BODY.split_at(6);
    let mut all =
        plant(sentence, &floating, |group| format!("{{\\rtf1 {start}{group}{end}}}").into());
    all.extend(plant(sentence, &after.map(|rest| (rest, None)), |rest| {
        format!("{{\\rtf1 {BODY}\\par {rest}").into()
    }));
    all
}

fn in_html(sentence: &str) -> Vec<Planted> {
    let places = [
        ("<table><caption>@</caption></table>", None),
        ("<table><tr><td><ul><li>@</table>", None),
        ("<details><summary>More</summary>@</details>", None),
        ("<textarea>@</textarea>", None),
        ("<input value='@'>", None),
        ("<svg><text>@</text></svg>", None),
        ("<title/><script src='a'/>@", None),
        ("</body></html>@", None),
        ("<p hidden>Print<p>@", None),
        ("<div hidden><div></div></div>@", None),
        ("<del>@</del>", Some(Deleted)),
        ("<div style='DISPLAY: none'><div></div>@</div>", Some(Hidden)),
        ("<![CDATA[@]]>", Some(Hidden)),
        ("<iframe srcdoc='@'></iframe>", Some(Enclosed)),
        ("Cyst <six mm. @<br>", Some(Damaged)),
        ("<!-- @", Some(Damaged)),
        ("<style>@", Some(Damaged)),
    ];
    plant(sentence, &places, |place| format!("<html><body><p>{BODY}</p>{place}").into())
}

fn in_cda(sentence: &str) -> Vec<Planted> {
    let places = [
        ("<title>@</title>", None),
        ("<text><list><item><content>@</content></item></list></text>", None),
        ("<text><table><caption>@</caption></table></text>", None),
        ("<text>See<footnote>@</footnote></text>", None),
        ("<text><![CDATA[@]]></text>", None),
        ("<component><section><text>@</text></section></component>", None),
        ("<text>Other.</text><entry><observation><value>@</value></observation></entry>", None),
        ("<text>@</text><entry><observation><text>@</text></observation></entry>", None),
        ("<entry><observation><value displayName='@'/></observation></entry>", None),
        ("<text><content revised='delete'>@</content></text>", Some(Deleted)),
        ("<entry><observationMedia/></entry>", Some(Image)),
    ];
    let mut all = plant(sentence, &places, |place| {
        let sections = [format!("<text>{BODY}</text>"), place]
            .map(|inner| format!("<component><section>{inner}</section></component>"));
        cda(&format!("<structuredBody>{}</structuredBody>", sections.concat())).into()
    });
    let pdf = Pdf::of(&[line(50, 700, BODY) + &line(50, 680, sentence)]).bytes();
    for (kind, data) in
        [("application/pdf", pdf), ("text/plain", format!("{BODY}\n{sentence}").into())]
    {
        let data = BASE64_STANDARD.encode(data);
        all.push((cda(&format!("<nonXMLBody><text mediaType='{kind}' representation='B64'>{data}</text></nonXMLBody>")).into(), None));
    }
    all
}

fn in_pdf(sentence: &str) -> Vec<Planted> {
    let base = |content: &str| Pdf {
        object: stream("/Subtype/Form/BBox[0 0 595 842]", line(50, 300, sentence)),
        ..Pdf::of(&[line(50, 700, BODY) + content])
    };
    let drawn = [
        ("/X Do", None),
        ("BT /F 10 Tf 0 1 -1 0 20 100 Tm (@) Tj ET", None),
        ("BT /F 10 Tf 3 Tr 50 500 Td (@) Tj ET", None),
        ("BT /F 10 Tf 12 TL 50 500 Td (@) ' ET", None),
        ("BT /F 10 Tf 50 -90 Td [(@)] TJ ET", None),
        ("/Span <</ActualText (@)>> BDC BT /F 10 Tf 50 500 Td (xyz) Tj ET EMC", None),
        ("BT /Missing 10 Tf 50 500 Td (@) Tj ET", Some(Font)),
        ("/Missing Do", Some(Damaged)),
        ("BT /F 10 Tf 50 500 Td (@ Tj ET", Some(Damaged)),
    ];
    let annotations = [
        ("/Subtype/Text/Contents(@)", None),
        ("/Subtype/FreeText/Contents(@)/AP<</N 4 0 R>>", None),
        ("/Subtype/Highlight/RC(<body><p>@</p></body>)", None),
        ("/Subtype/Stamp/AP<</N 4 0 R>>", None),
        ("/Subtype/Widget/V(@)/AP<</N 4 0 R>>", None),
        ("/Subtype/Widget/Parent<</V[(@)]>>", None),
        ("/Subtype/Widget/AS/Yes/V/Yes/AP<</N<</Yes 4 0 R>>>>", None),
        ("/Subtype/FileAttachment", Some(Enclosed)),
    ];
    let catalogue = [
        ("/AcroForm<</Fields[<</Kids[<</V(@)>>]>>]>>", None),
        ("/AcroForm<</Fields[]/XFA 4 0 R>>", Some(Enclosed)),
        ("/Names<</EmbeddedFiles<</Names[(a) 4 0 R]>>>>", Some(Enclosed)),
    ];
    let mut all = plant(sentence, &drawn, |content| base(&content).bytes());
    all.extend(plant(sentence, &annotations, |entries| {
        Pdf { page: format!("/Annots[<</Rect[0 0 595 600]{entries}>>]"), ..base("") }.bytes()
    }));
    all.extend(plant(sentence, &catalogue, |catalogue| Pdf { catalogue, ..base("") }.bytes()));
    for margin in [line(50, 800, sentence), line(50, 30, sentence)] {
        all.push((
            Pdf::of(&[margin.clone() + &line(50, 700, BODY), margin + &line(50, 700, "More.")])
                .bytes(),
            None,
        ));
    }
    all
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_place_loses_a_sentence_in_silence(sentence in "Mass( [a-z]{2,9}){3,7} [1-9]{1,2} mm\\.") {
        for (format, planted) in [in_word, in_rtf, in_html, in_cda, in_pdf].iter().enumerate() {
            for (place, (bytes, unread)) in planted(&sentence).into_iter().enumerate() {
                let document = read(bytes);
                let text = unwrapped(&document.text);
                prop_assert_eq!(
                    (text.matches(BODY).count(), text.matches(&sentence).count(), document.unread),
                    (1, usize::from(unread.is_none()), Vec::from_iter(unread)),
                    "format {}, place {}: {}", format, place, text
                );
            }
        }
    }
}
