//! A site's own stock paragraphs, from the file that `--stock` names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use radsift_text::{STOCK_LIMIT, StockText};

/// UTF-16 takes up to twice the bytes, and a mark.
const FILE_LIMIT: usize = 2 * STOCK_LIMIT + 2;

/// The list as it is written, and as it is used.
pub fn open(path: &Path) -> Result<(String, StockText)> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(FILE_LIMIT as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    parse(&bytes).with_context(|| format!("cannot use {}", path.display()))
}

fn parse(bytes: &[u8]) -> Result<(String, StockText)> {
    ensure!(bytes.len() <= FILE_LIMIT, "the stock text is past the limit of {STOCK_LIMIT} bytes");
    // A byte order mark, as Notepad writes, overrides the encoding.
    let (list, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!is_malformed && !list.contains('\0'), "save the stock text as plain text in UTF-8");
    let stock = StockText::new(&list)?;
    Ok((list.into_owned(), stock))
}
