//! Saved lists under a passphrase, in the age format.

use std::io::{Read, Write};
use std::iter::once;

use age::secrecy::SecretString;
use age::{DecryptError, Decryptor, Encryptor, scrypt};

use crate::{ErrorKind, RadsiftError};

/// scrypt's cost as a power of two: age's own default, which takes 256 MB. It is fixed, so that a
/// slow computer does not write a weaker file.
const WORK_FACTOR: u8 = 18;
/// Each step beyond it doubles the memory, and a page has little more than this needs.
const MOST_WORK_FACTOR: u8 = 20;

pub(crate) fn encrypt(plain: &[u8], passphrase: String) -> Vec<u8> {
    const IN_MEMORY: &str = "one recipient and a buffer cannot fail";
    let mut recipient = scrypt::Recipient::new(SecretString::from(passphrase));
    recipient.set_work_factor(WORK_FACTOR);
    let encryptor = Encryptor::with_recipients(once(&recipient as _)).expect(IN_MEMORY);
    let mut out = Vec::with_capacity(plain.len() + plain.len() / 1024 + 1024);
    let mut writer = encryptor.wrap_output(&mut out).expect(IN_MEMORY);
    writer.write_all(plain).and_then(|()| writer.finish()).expect(IN_MEMORY);
    out
}

pub(crate) fn decrypt(file: &[u8], passphrase: String) -> Result<Vec<u8>, RadsiftError> {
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
    let decryptor = Decryptor::new_buffered(file).map_err(refusal)?;
    let mut plain = Vec::with_capacity(file.len());
    let mut reader = decryptor.decrypt(once(&identity as _)).map_err(refusal)?;
    reader.read_to_end(&mut plain).map_err(|_| damaged())?;
    Ok(plain)
}
