//! What the static site's worker calls. The other side is site/worker.js.

use std::time::Duration;

use connect4_engine::Host;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Engine, Settings};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

struct Worker;

impl Host for Worker {
    fn now(&self) -> Duration {
        Duration::from_micros((milliseconds() * 1000.0) as u64)
    }
}

thread_local! {
    static ENGINE: Engine = Engine::new(Settings::default());
}

#[wasm_bindgen]
pub fn respond(request: &str) -> String {
    ENGINE.with(|engine| engine.respond(request.as_bytes(), &Worker))
}
