//! Saved lists under a passphrase, in the age format.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::iter::once;

use age::secrecy::SecretString;
use age::stream::StreamWriter;
use age::{DecryptError, Decryptor, Encryptor, scrypt};
use js_sys::Array;
use radsift_formats::{Pass, Source};
use web_sys::Blob;

use crate::{ErrorKind, RadsiftError};

/// scrypt's cost as a power of two: age's own default, which takes 256 MB. It is fixed, so that a
/// slow computer does not write a weaker file.
const WORK_FACTOR: u8 = 18;
/// Each step beyond it doubles the memory, and a page has little more than this needs.
const MOST_WORK_FACTOR: u8 = 20;

/// The bytes that are handed over at a time.
const PART: usize = 4 << 20;
/// The bytes that are read at a time. Each read waits on the browser, so fewer are faster.
const PIECE: usize = 32 << 20;

/// Hands bytes to the browser as they come, so that the whole file is never in the core's memory.
pub(crate) struct Parts(Array);

impl Write for Parts {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(gloo_file::Blob::new(bytes).as_ref());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A file of what `write` writes.
pub(crate) fn encrypt(
    passphrase: String,
    write: impl FnOnce(&mut BufWriter<StreamWriter<BufWriter<Parts>>>) -> io::Result<()>,
) -> Blob {
    const IN_MEMORY: &str = "one recipient and a buffer cannot fail";
    let mut recipient = scrypt::Recipient::new(SecretString::from(passphrase));
    recipient.set_work_factor(WORK_FACTOR);
    let encryptor = Encryptor::with_recipients(once(&recipient as _)).expect(IN_MEMORY);
    let parts = BufWriter::with_capacity(PART, Parts(Array::new()));
    let written = encryptor.wrap_output(parts).and_then(|encrypted| {
        let mut plain = BufWriter::new(encrypted);
        write(&mut plain)?;
        Ok(plain.into_inner()?.finish()?.into_inner()?)
    });
    Blob::new_with_blob_sequence(&written.expect(IN_MEMORY).0).expect(IN_MEMORY)
}

pub(crate) fn decrypt(file: &impl Source, passphrase: String) -> Result<Vec<u8>, RadsiftError> {
    let damaged = || ErrorKind::File.because("it is damaged or incomplete; use another copy");
    let refusal = |error| match error {
        DecryptError::DecryptionFailed => ErrorKind::Passphrase.because("the passphrase is wrong"),
        DecryptError::NoMatchingKeys => {
            ErrorKind::File.because("it is encrypted to a key, not under a passphrase")
        }
        DecryptError::ExcessiveWork { .. } => ErrorKind::File.because(format!(
            "its passphrase takes more than the limit of 2^{MOST_WORK_FACTOR} rounds of scrypt"
        )),
        _ => damaged(),
    };
    let mut identity = scrypt::Identity::new(SecretString::from(passphrase));
    identity.set_max_work_factor(MOST_WORK_FACTOR);
    let encrypted = file.open(Pass::Read).map_err(|cause| ErrorKind::File.because(cause))?;
    let encrypted = BufReader::with_capacity(PIECE.min(file.size() as usize), encrypted);
    let decryptor = Decryptor::new_buffered(encrypted).map_err(refusal)?;
    let mut reader = decryptor.decrypt(once(&identity as _)).map_err(refusal)?;
    // Only now, so that it takes the memory that scrypt has given back.
    let mut plain = Vec::with_capacity(file.size() as usize);
    reader.read_to_end(&mut plain).map_err(|_| damaged())?;
    Ok(plain)
}
