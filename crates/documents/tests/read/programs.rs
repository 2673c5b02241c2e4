//! Documents that real programs wrote: see `tests/data/README.md`.

use proptest::prelude::*;
use radsift_documents::Unread;

use crate::{read, sample, seeded, unwrapped, whole};

const SAMPLES: [&str; 9] = [
    "libreoffice.docx",
    "libreoffice.rtf",
    "libreoffice.html",
    "libreoffice.pdf",
    "chromium.pdf",
    "ghostscript.pdf",
    "restricted.pdf",
    "pandoc.docx",
    "pandoc.rtf",
];

#[test]
fn every_program_gives_the_same_sentences_in_order() {
    let sentences = [
        "Date of birth 25/11/1958 Exam date 03/04/2025",
        "History: Weight loss over six months, and a suspected mass in the lung on a radiograph taken elsewhere.",
        "There is no pleural effusion, consolidation, fibrosis, infiltration or suspicious pulmonary nodule.",
        "An ill-defined hypoattenuating lesion",
        "in liver segment 7 measures 26 × 19 mm and is suspicious for metastasis.",
        "The kidneys are normal. The pancreas is normal.",
        "Suspected liver metastasis.",
    ];
    for name in SAMPLES {
        let text = unwrapped(&whole(sample(name)));
        let places = sentences.map(|sentence| text.find(sentence));
        assert!(places[0].is_some() && places.is_sorted(), "{name}: {text}");
        assert!(
            text.contains("Measured on the portal") && !text.contains("lesion1"),
            "{name}: {text}"
        );
        if !name.starts_with("pandoc") {
            assert!(text.contains("Telephoned to the ward at noon."), "{name}: {text}");
            assert_eq!(text.matches("MRN: 7730412").count(), 1, "{name}");
        }
    }
}

#[test]
fn scans_and_passwords_are_named() {
    assert_eq!(read(sample("password.pdf")), Unread::Encrypted.into());
    let scan = read(sample("scan.pdf"));
    assert_eq!((&*scan.text, scan.unread), ("", vec![Unread::Scan]));
    let mixed = read(sample("scanned-page.pdf"));
    assert_eq!((mixed.unread, mixed.unread_pages), (vec![Unread::Scan], vec![3]));
    assert_eq!(mixed.text, whole(sample("libreoffice.pdf")));
}

#[test]
fn a_forms_values_follow_their_labels() {
    assert_eq!(
        whole(sample("form.pdf")),
        "MRN:\t0041733\nExam date:\t14 March 2025\nHistory:\tQuery liver mass\n\
         Findings:\tSpiculated 14 mm nodule in the\nright upper lobe.\nSigned by:\tDr Roe"
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    /// HTML is left out, because nothing marks its end.
    #[test]
    fn a_file_that_is_cut_short_says_so(name in prop::sample::select(&SAMPLES[..]), share in 0.3..0.99) {
        let bytes = sample(name);
        let cut = &bytes[..(bytes.len() as f64 * share) as usize];
        prop_assert!(name.ends_with("html") || !read(cut).unread.is_empty());
    }
}
