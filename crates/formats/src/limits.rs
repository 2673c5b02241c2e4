//! Sizes past which input is refused. Files that are read a row at a time have no limit.

/// One report's text.
pub const REPORT_BYTES: usize = radsift_text::REPORT_LIMIT;

/// A file, or a line of JSON, that must be held whole.
pub const DOCUMENT_BYTES: usize = 256 << 20;

/// A workbook once unpacked.
pub const UNPACKED_WORKBOOK_BYTES: usize = 1024 << 20;

/// The text that a workbook's cells may have beyond its unpacked size, by sharing strings.
pub const REPEATED_TEXT_BYTES: usize = 256 << 20;

/// One row of a table.
pub const ROW_BYTES: usize = 32 << 20;

/// The cells of one row: the most that a spreadsheet has.
pub const COLUMNS: usize = 16_384;

/// One HL7 message, with its attachments.
pub const MESSAGE_BYTES: usize = 64 << 20;

/// The segments of one HL7 message.
pub const SEGMENTS: usize = 100_000;

/// The fields and repetitions of one HL7 message.
pub const FIELDS: usize = 2_000_000;

/// The items of a JSON array of reports, or the objects within any other JSON value.
pub const JSON_OBJECTS: usize = 1_000_000;

/// The values within one JSON value, other than an array of reports.
pub const JSON_VALUES: usize = 5_000_000;

/// The FHIR resources that are kept for reports to refer to. Further ones count as unread.
pub const RESOURCE_BYTES: usize = 512 << 20;

/// The rows of a table that are searched for its header.
pub const HEADER_ROWS: usize = 100;
