//! Models put into the page.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::{Folder, model_file};

const STOCK_TAG: &str = r#"<script type="application/json" id="radsift-stock">"#;

fn page(models: &[&str]) -> String {
    let list: Vec<_> = models.iter().map(|name| STANDARD.encode(model_file(name))).collect();
    let list = serde_json::to_string(&list).unwrap();
    format!(
        r#"<p>µ</p><script type="application/json" id="radsift-models">{list}</script>{STOCK_TAG}""</script><script>go()</script>"#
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

#[test]
fn stock_text_stays_text_in_the_page_and_outlasts_further_bundling() {
    let list =
        "Our “footer” has </script> and <!-- in its words.\n\nCall the front desk to book a scan.";
    let old = page(&[]).replace("radsift-stock", "other");
    let folder =
        Folder::with(&[("page.html", &page(&["lung"])), ("old.html", &old), ("stock.txt", list)]);
    folder
        .run("bundle --page page.html --stock stock.txt --out one.html")
        .says(0, "2 stock paragraphs");
    folder.run("bundle --page one.html --model liver --out two.html").says(0, "lung, liver");
    let two = folder.read("two.html");
    let json = two.split_once(STOCK_TAG).unwrap().1.split('<').next().unwrap();
    assert_eq!(serde_json::from_str::<String>(json).unwrap(), list);
    assert!(two.replace(json, r#""""#) == page(&["lung", "liver"]));

    folder
        .run("bundle --page old.html --stock stock.txt --out one.html")
        .says(1, "takes no stock text");
    folder
        .run("bundle --page page.html --stock stock.txt --out stock.txt")
        .says(1, "also an input");
    folder.run("bundle --page page.html --out one.html").says(2, "--stock");
}
