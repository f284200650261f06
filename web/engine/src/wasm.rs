//! The one function that the module exports, and the one that it imports.

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::Engine;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(report: &str);
}

thread_local!(static ENGINE: RefCell<Engine> = RefCell::default());

#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    ENGINE.with_borrow_mut(|engine| engine.answer(request, &mut |report| report_progress(&report)))
}
