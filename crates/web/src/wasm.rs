//! The one entry of the WebAssembly modules. The other side is npm/runtime/instance.js.

use std::cell::RefCell;
use std::time::Duration;

use connect4_engine::Host;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::package::{self, Kept};
use crate::{Engine, Settings};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

struct Clock;

impl Host for Clock {
    fn now(&self) -> Duration {
        Duration::from_micros((milliseconds() * 1000.0) as u64)
    }
}

thread_local! {
    static ENGINE: Engine = Engine::new(Settings::default());
    static KEPT: RefCell<Kept> = RefCell::default();
}

/// Answers a call of the package's classes. The call `page` carries any request of the page.
#[wasm_bindgen]
pub fn respond(call: &str, fields: &str) -> String {
    match call {
        "page" => ENGINE.with(|engine| engine.respond(fields.as_bytes(), &Clock)),
        _ => KEPT.with_borrow_mut(|kept| package::respond(kept, call, fields, &Clock)),
    }
}
