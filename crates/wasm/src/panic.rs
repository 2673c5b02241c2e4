//! Logs a panic without leaking the report that caused it.

use std::panic::PanicHookInfo;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start, private)]
fn install_hook() {
    std::panic::set_hook(Box::new(log));
}

/// A literal message is safe to log. A formatted one may quote the report, as a bad string slice
/// does, so only its place is logged.
fn log(panic: &PanicHookInfo) {
    if panic.payload().is::<&'static str>() {
        console_error_panic_hook::hook(panic);
    } else if let Some(place) = panic.location() {
        gloo::console::error!(format!("panicked at {place}"));
    }
}
