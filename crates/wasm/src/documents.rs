//! Runs the document readers, which are a wasm module of their own: `radsift-documents-wasm`.

use std::cell::RefCell;
use std::io::Read;

use flate2::read::GzDecoder;
use js_sys::WebAssembly::{Instance, Memory, Module};
use js_sys::{Function, Object, Reflect, Uint8Array};
use radsift_documents::{Document, Kind};
use wasm_bindgen::prelude::*;

/// Memory never shrinks, so an instance that has grown past this many bytes is not kept.
const KEPT_BYTES: u32 = 32 << 20;

struct Readers {
    load: Function,
    module: Option<Module>,
    instance: Option<Instance>,
}

thread_local! {
    static READERS: RefCell<Option<Readers>> = const { RefCell::new(None) };
}

/// Lets files and their attachments be PDF, Word, RTF, CDA or HTML. `load` gives the gzipped readers,
/// and is called when the first document arrives. Workers only, since they are compiled on the spot.
#[wasm_bindgen(js_name = useDocumentReaders)]
pub fn use_document_readers(
    #[wasm_bindgen(unchecked_param_type = "() => Uint8Array")] load: Function,
) {
    READERS.set(Some(Readers { load, module: None, instance: None }));
    radsift_formats::set_document_reader(|kind, bytes| {
        READERS.with_borrow_mut(|readers| readers.as_mut()?.read(kind, bytes))
    });
}

impl Readers {
    fn read(&mut self, kind: Kind, bytes: &[u8]) -> Option<Document> {
        // After a panic, or any other failure, the instance is not put back.
        let instance = self.instance.take().or_else(|| self.start())?;
        let export = |name: &str| Reflect::get(&instance.exports(), &name.into()).ok();
        let call = |name: &str, argument: usize| {
            let result =
                export(name)?.unchecked_into::<Function>().call1(&JsValue::NULL, &argument.into());
            Some(result.ok()?.as_f64()? as i32 as u32)
        };
        let memory =
            || Some(Uint8Array::new(&export("memory")?.unchecked_into::<Memory>().buffer()));

        let tag = postcard::to_stdvec(&kind).ok()?;
        let start = call("radsift_request", tag.len() + bytes.len())?;
        let middle = start + tag.len() as u32;
        memory()?.subarray(start, middle).copy_from(&tag);
        memory()?.subarray(middle, middle + bytes.len() as u32).copy_from(bytes);
        let (length, start) = (call("radsift_read", 0)?, call("radsift_buffer", 0)?);
        let answer = memory()?.subarray(start, start + length).to_vec();

        self.instance = (memory()?.length() <= KEPT_BYTES).then_some(instance);
        postcard::from_bytes(&answer).ok()
    }

    fn start(&mut self) -> Option<Instance> {
        if self.module.is_none() {
            let (packed, mut wasm) =
                (Uint8Array::new(&self.load.call0(&JsValue::NULL).ok()?).to_vec(), Vec::new());
            GzDecoder::new(&packed[..]).read_to_end(&mut wasm).ok()?;
            self.module = Module::new(&Uint8Array::from(&wasm[..])).ok();
        }
        Instance::new(self.module.as_ref()?, &Object::new()).ok()
    }
}
