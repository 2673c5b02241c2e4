//! The document readers, as a wasm module apart from the core. It is loaded only when a document
//! arrives, and a panic in it leaves the core's memory as it was. It imports nothing.
//!
//! The caller writes a request at [`request`], calls [`read`], and takes the answer from [`buffer`].

use std::cell::RefCell;

use radsift_documents::Kind;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request: a [`Kind`] in postcard, and then the document's bytes.
#[unsafe(export_name = "radsift_request")]
pub extern "C" fn request(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    buffer()
}

/// Replaces the request with its `Document` in postcard, and gives the length of that.
#[unsafe(export_name = "radsift_read")]
pub extern "C" fn read() -> usize {
    let request = BUFFER.take();
    let (kind, bytes) =
        postcard::take_from_bytes::<Kind>(&request).expect("a request starts with a kind");
    let document = radsift_documents::read(kind, bytes);
    BUFFER.set(postcard::to_stdvec(&document).expect("a document can be serialised"));
    BUFFER.with_borrow(Vec::len)
}

/// Where the request or the answer is.
#[unsafe(export_name = "radsift_buffer")]
pub extern "C" fn buffer() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}
