//! Sizes past which a document is refused.

use crate::Unread;

/// The file as it is stored.
pub const FILE_BYTES: usize = 64 << 20;

/// What is unpacked from it, in all. Pictures are never unpacked.
pub const UNPACKED_BYTES: usize = 64 << 20;

/// The pages of a PDF.
pub const PAGES: usize = 1000;

/// The characters that a PDF draws.
pub const CHARACTERS: usize = 4 << 20;

/// The elements of one XML part.
pub const ELEMENTS: usize = 1_000_000;

/// Elements, groups or drawings within each other.
pub const NESTING: usize = 200;

/// What is left of a limit.
pub(crate) struct Allowance(pub usize);

impl Allowance {
    pub fn spend(&mut self, amount: usize) -> Result<(), Unread> {
        self.0 = self.0.checked_sub(amount).ok_or(Unread::TooLarge)?;
        Ok(())
    }
}
