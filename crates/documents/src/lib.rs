//! Reads the text of documents. It opens nothing itself, and knows no radiology.

mod document;
pub mod html;

pub use document::{Document, Unread};
