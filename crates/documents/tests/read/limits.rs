//! Small files that would take much memory, stack or time.

use radsift_documents::Unread;
use radsift_documents::limits::*;

use crate::make::{Pdf, cda, deflated, line, stream, word};
use crate::{read, whole};

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>) {
    assert_eq!(read(bytes), Unread::TooLarge.into());
}

#[test]
fn what_unpacks_past_the_limit_is_refused() {
    let spaces = " ".repeat(UNPACKED_BYTES + 1);
    assert_refused(word(&spaces, &[]));
    let once = deflated(spaces.as_bytes());
    let twice = stream("/Type/ObjStm/Filter[/FlateDecode/FlateDecode]", deflated(&once));
    assert_refused(
        Pdf { pages: vec![stream("/Filter/FlateDecode", &once)], ..Pdf::default() }.bytes(),
    );
    assert_refused(Pdf { object: twice, ..Pdf::of(&[""]) }.bytes());
    assert_refused(format!("<html>{spaces}"));
}

#[test]
fn encrypted_object_streams_that_could_unpack_past_the_limit_are_refused() {
    let pdf = |filter: &str, size: usize| {
        let object = stream(&format!("/Type/ObjStm/Filter{filter}"), vec![0xa5; size]);
        let catalogue = "/Encrypt null".to_owned();
        Pdf { object, catalogue, ..Pdf::of(&[line(50, 700, "Clear.")]) }.bytes()
    };
    assert_eq!(whole(pdf("/FlateDecode", 250_000)), "Clear.");
    assert_eq!(read(pdf("/FlateDecode", 270_000)), Unread::Encrypted.into());
    assert_eq!(read(pdf("[/Fl/Fl]", 1000)), Unread::Encrypted.into());
}

#[test]
fn deep_nesting_is_refused() {
    let nested = |open: &str, close: &str, depth| open.repeat(depth) + &close.repeat(depth);
    assert_eq!(whole(word(&nested("<a>", "</a>", NESTING - 2), &[])), "");
    assert_refused(word(&nested("<a>", "</a>", 100_000), &[]));
    assert_refused(cda(&nested("<section>", "</section>", 100_000)));
    assert_refused(format!("{{\\rtf1{}}}", nested("{", "}", 100_000)));
    assert_eq!(whole(nested("<div>", "a</div>", 100_000)).len(), 199_999);
    assert_refused(Pdf { object: stream("/Subtype/Form", "/X Do"), ..Pdf::of(&["/X Do"]) }.bytes());
    let (catalogue, object) =
        ("/AcroForm<</Fields[4 0 R]>>".to_owned(), b"<</V(Once.)/Kids[4 0 R 4 0 R]>>".into());
    assert_eq!(whole(Pdf { catalogue, object, ..Pdf::of(&[""]) }.bytes()), "Once.");
}

#[test]
fn too_many_pages_characters_or_elements_are_refused() {
    assert_eq!(whole(Pdf::of(&vec![line(50, 700, "Same."); PAGES]).bytes()), "Same.");
    assert_refused(Pdf::of(&vec![""; PAGES + 1]).bytes());
    let object = stream("/Subtype/Form", line(50, 700, &"a".repeat(CHARACTERS / 100)));
    assert_refused(Pdf { object, ..Pdf::of(&["/X Do ".repeat(101)]) }.bytes());
    assert_refused(word(&"<a/>".repeat(ELEMENTS), &[]));
}
