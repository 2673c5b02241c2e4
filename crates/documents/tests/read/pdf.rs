//! Words, lines and their order on a PDF's pages.

use radsift_documents::Unread;

use crate::make::{Pdf, deflated, line, stream};
use crate::{read, whole};

fn page(lines: &[(u32, u32, &str)]) -> String {
    lines.iter().map(|&(x, y, text)| line(x, y, text)).collect()
}

fn text(lines: &[(u32, u32, &str)]) -> String {
    whole(Pdf::of(&[page(lines)]).bytes())
}

#[test]
fn gaps_part_words_and_kerning_does_not() {
    let content = "BT /F 10 Tf 50 700 Td [(No)-280(W)80(ell)-30(s)-2000(2)] TJ ET";
    assert_eq!(whole(Pdf::of(&[content]).bytes()), "No Wells\t2");
    // "Mas" is 18.9 points wide.
    assert_eq!(text(&[(50, 700, "Mas"), (69, 700, "s"), (77, 700, "seen")]), "Mass seen");
}

#[test]
fn text_that_is_drawn_twice_is_read_once() {
    assert_eq!(
        text(&[(50, 700, "No mass"), (50, 700, "No mass"), (50, 688, "fill")]),
        "No mass\nfill"
    );
}

#[test]
fn columns_are_read_one_after_the_other() {
    let left = [(50, 700, "There is no effusion or"), (50, 688, "nodule. The liver holds")];
    let right = [(300, 700, "a mass of"), (300, 688, "30 mm.")];
    assert_eq!(
        text(&[&[(50, 676, "End.")][..], &left, &right].concat()),
        "There is no effusion or\nnodule. The liver holds\na mass of\n30 mm.\nEnd."
    );
}

#[test]
fn values_that_are_stamped_on_a_form_go_to_their_places() {
    let form = [
        (50, 700, "History"),
        (50, 686, "Findings"),
        (50, 672, "Impression"),
        (50, 644, "This report was signed by the radiologist."),
    ];
    let values = [(150, 700, "Cough"), (150, 686, "Mass"), (60, 658, "Cancer")];
    assert_eq!(
        text(&[&form[..], &values].concat()),
        "History\tCough\nFindings\tMass\nImpression\nCancer\nThis report was signed by the radiologist."
    );
}

#[test]
fn a_label_in_the_middle_of_its_row_comes_first() {
    let row = [
        (50, 688, "Liver"),
        (150, 700, "A mass lies in"),
        (150, 688, "segment"),
        (150, 676, "seven."),
    ];
    assert_eq!(text(&row), "Liver:\tA mass lies in\nsegment\nseven.");
}

#[test]
fn a_sentence_runs_on_past_the_margins() {
    let sheet = |number, body| {
        page(&[(50, 30, &format!("Page {number}")), (50, 800, "Ward Seven"), (50, 700, body)])
    };
    assert_eq!(
        whole(Pdf::of(&[sheet(1, "There is no"), sheet(2, "nodule.")]).bytes()),
        "Ward Seven\n\nThere is no\nnodule.\n\nOther report text:\nPage 1\nPage 2"
    );
}

#[test]
fn a_picture_is_unread_if_it_is_large_and_under_no_text() {
    let report: String =
        (0..12).map(|at| line(50, 760 - 12 * at, "The heart is normal in size.")).collect();
    let (logo, lower_half, paper) = (
        "q 200 0 0 60 50 770 cm /I Do Q ",
        "q 500 0 0 400 50 50 cm /I Do Q ",
        "q 595 0 0 842 0 0 cm /I Do Q ",
    );
    let strips: String = (0..80).map(|at| format!("q 595 0 0 10 0 {at}0 cm /I Do Q ")).collect();
    for (content, unread) in [
        (format!("{logo}{report}"), None),
        (format!("{paper}{report}"), None),
        (format!("{paper}3 Tr {}", line(50, 700, "Recognised.")), None),
        (format!("{lower_half}{report}"), Some(Unread::Image)),
        (format!("{paper}{}", line(50, 830, "Fax from Radiology, page 2")), Some(Unread::Scan)),
        (strips, Some(Unread::Scan)),
        ("0 0 1 1 2 2 c ".repeat(2000), Some(Unread::Scan)),
        (String::new(), None),
    ] {
        assert_eq!(read(Pdf::of(&[&content]).bytes()).unread, Vec::from_iter(unread), "{content}");
    }
}

#[test]
fn letters_come_from_the_fonts_encoding_or_are_unread() {
    let shown = |encoding: &str, string: &str| {
        let object = format!("<</Subtype/Type1/BaseFont/Times-Roman/Encoding{encoding}>>").into();
        read(
            Pdf { object, ..Pdf::of(&[format!("BT /G 10 Tf 50 700 Td ({string}) Tj ET")]) }.bytes(),
        )
    };
    assert_eq!(shown("/MacRomanEncoding", r"5 \265m \262").text, "5 µm ≤");
    assert_eq!(
        shown("<</Differences[1/f_f/uni00D7/uni019F]>>", r"di\001use \002 cys\003c").text,
        "diffuse × cystic"
    );
    assert_eq!(shown("<</Differences[1/g7]>>", r"\001 A bullet").unread, []);
    assert_eq!(shown("<</Differences[1/g7]>>", r"A metasta\001c mass").unread, [Unread::Font]);
}

#[test]
fn codes_that_end_in_one_byte_keep_their_own_letters() {
    let object = "<</Subtype/Type0/Encoding/UniGB-UCS2-H/DescendantFonts[<</DW 500>>]>>".into();
    let content = "BT /G 10 Tf 50 700 Td <0064 2264 0064 2264> Tj ET";
    assert_eq!(whole(Pdf { object, ..Pdf::of(&[content]) }.bytes()), "d≤d≤");
}

#[test]
fn text_that_turns_and_turns_back_keeps_its_directions() {
    let stamp = "BT /F 10 Tf 0 1 -1 0 20 300 Tm (Copy) Tj ET ";
    let content = [&line(50, 700, "There is no"), stamp, &line(50, 688, "nodule.")].concat();
    assert_eq!(
        whole(Pdf::of(&[content]).bytes()),
        "There is no\nnodule.\n\nOther report text:\nCopy"
    );
}

#[test]
fn a_damaged_page_is_named_and_the_others_are_read() {
    let packed = deflated(line(50, 700, "A mass.").repeat(9).as_bytes());
    let mut pdf = Pdf::of(&[line(50, 700, "Kept.")]);
    pdf.pages.push(stream("/Filter/FlateDecode", &packed[..packed.len() / 2]));
    let document = read(pdf.bytes());
    assert_eq!(
        (&*document.text, document.unread, document.unread_pages),
        ("Kept.", vec![Unread::Damaged], vec![2])
    );
}
