//! Results and labels as files.

mod labels;
mod results;
mod step;

pub use labels::write_labels;
pub use results::{BYTE_ORDER_MARK, remarks, write_header, write_result, write_row};
pub use step::step_words;
