//! Models put into the page.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::{Folder, model_file};

fn page(models: &[&str]) -> String {
    let list: Vec<_> = models.iter().map(|name| STANDARD.encode(model_file(name))).collect();
    let list = serde_json::to_string(&list).unwrap();
    format!(
        r#"<p>µ</p><script type="application/json" id="radsift-models">{list}</script><script>go()</script>"#
    )
}

#[test]
fn only_the_list_of_models_changes() {
    let folder = Folder::with(&[("page.html", &page(&[]))]);
    folder.write("lung.radsift", model_file("lung"));
    folder
        .run("bundle --page page.html --model lung.radsift liver --out one.html")
        .says(0, "lung, liver");
    assert!(folder.read("one.html") == page(&["lung", "liver"]));
    folder.run("bundle --page one.html --model lung.radsift --out two.html").says(0, "liver, lung");
    assert!(folder.read("two.html") == page(&["liver", "lung"]));
}

#[test]
fn nothing_is_written_from_a_wrong_page_or_model() {
    let folder =
        Folder::with(&[("page.html", &page(&[])), ("other.html", "<p>"), ("out.html", "old")]);
    folder
        .run("bundle --page other.html --model lung --out out.html")
        .says(1, "not radsift's single-file page");
    folder
        .run("bundle --page page.html --model other.html --out out.html")
        .says(1, "cannot use other.html");
    assert_eq!(folder.read("out.html"), "old");
}
