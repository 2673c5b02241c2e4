//! Results and labels as files.

mod labels;
mod results;

pub use labels::write_labels;
pub use results::{BYTE_ORDER_MARK, write_header, write_result, write_row};
