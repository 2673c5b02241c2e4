//! Sizes past which input is refused. Files that are read a row at a time have no limit.

/// One report's text.
pub const REPORT_BYTES: usize = radsift_text::REPORT_LIMIT;

/// Anything that must be held whole: a line, an HL7 message, a JSON document, a packed workbook.
pub const DOCUMENT_BYTES: usize = 256 << 20;

/// A workbook once unpacked.
pub const UNPACKED_WORKBOOK_BYTES: usize = 1024 << 20;

/// The rows of a table that are searched for its header.
pub const HEADER_ROWS: usize = 100;
