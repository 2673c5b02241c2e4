//! Which study a title, or a file's description, stands for.

use radsift_text::Modality::{self, *};
use radsift_text::Region::{self, *};
use radsift_text::{Document, Lexicon};

fn study(exam: Option<&str>, text: &str) -> (Option<Modality>, Vec<Region>) {
    let study = Document::read(text, Lexicon::shipped()).unwrap().with_exam(exam).study;
    (study.modality, study.regions)
}

#[test]
fn british_and_indian_names_read_alike_as_an_exam_and_as_a_title() {
    let cases: &[(&str, Modality, &[Region])] = &[
        ("USS abdo", Ultrasound, &[Abdomen]),
        ("USS Abdomen & Pelvis", Ultrasound, &[Abdomen, Pelvis]),
        ("USS renal tract", Ultrasound, &[Abdomen]),
        ("USG whole abdomen", Ultrasound, &[Abdomen]),
        ("USG upper abdomen", Ultrasound, &[Abdomen]),
        ("USG KUB", Ultrasound, &[Abdomen, Pelvis]),
        ("USG neck", Ultrasound, &[Head]),
        ("Colour Doppler left lower limb", Ultrasound, &[Skeleton]),
        ("CECT chest and abdomen", Ct, &[Chest, Abdomen]),
        ("CECT thorax including upper abdomen", Ct, &[Chest]),
        ("NCCT head", Ct, &[Head]),
        ("NCCT PNS", Ct, &[Sinuses]),
        ("HRCT", Ct, &[Chest]),
        ("CT TAP", Ct, &[Chest, Abdomen, Pelvis]),
        ("CT chest/abdo/pelvis", Ct, &[Chest, Abdomen, Pelvis]),
        ("CTPA", Ct, &[Chest]),
        ("CT KUB", Ct, &[Abdomen, Pelvis]),
        ("CT triple phase liver", Ct, &[Abdomen]),
        ("XR chest", Radiograph, &[Chest]),
        ("CXR PA view", Radiograph, &[Chest]),
        ("X-ray LS spine", Radiograph, &[Skeleton]),
        ("CEMRI brain", Mri, &[Head]),
        ("mpMRI prostate", Mri, &[Pelvis]),
        ("CT PET whole body", Pet, &[Chest, Abdomen, Pelvis]),
    ];
    for &(name, modality, regions) in cases {
        let expected = (Some(modality), regions.to_vec());
        assert_eq!(study(Some(name), "No abnormality."), expected, "{name}");
        assert_eq!(study(None, &format!("{name}\nNo abnormality.")), expected, "{name}");
    }
}

#[test]
fn the_exam_overrides_the_text_which_fills_its_gaps() {
    let cases: &[(&str, &str, Modality, &[Region])] = &[
        ("CT_CHEST_W", "The liver is normal.", Ct, &[Chest]),
        ("CT stone protocol abdomen", "No abnormality.", Ct, &[Abdomen]),
        ("CT chest", "CT chest and abdomen\nNo abnormality.", Ct, &[Chest, Abdomen]),
        ("XR chest", "CT abdomen\nNo abnormality.", Radiograph, &[Chest]),
        ("CECT", "The liver is normal.", Ct, &[Abdomen]),
        ("IMG2041", "MRI brain\nNo abnormality.", Mri, &[Head]),
    ];
    for &(exam, text, modality, regions) in cases {
        assert_eq!(study(Some(exam), text), (Some(modality), regions.to_vec()), "{exam}");
    }
}

#[test]
fn a_line_among_the_details_is_a_title_unless_it_tells_of_another_study() {
    let modality = |line: &str| {
        let text =
            format!("Name: A Kumar\nHistory: Pain.\n\n{line}\n\nFindings: The liver is normal.");
        study(None, &text).0
    };
    assert_eq!(modality("USG WHOLE ABDOMEN"), Some(Ultrasound));
    assert_eq!(modality("CT Abdomen and pelvis with contrast :"), Some(Ct));
    for line in ["Previous CT chest", "CT chest 2021", "CT chest showed a mass", "CT NO: 12950"] {
        assert_eq!(modality(line), None, "{line}");
    }
}
