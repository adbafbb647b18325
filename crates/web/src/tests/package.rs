//! The package's own tests run on its WebAssembly. These show the calls' replies without it.

use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

use super::rules;
use crate::package::{self, Kept};

fn ask_solver(call: &str, position: Value) -> Value {
    let mut kept = Kept::default();
    let mut ask = |call, fields: Value| {
        package::respond(&mut kept, call, &fields.to_string(), &AtomicBool::new(false))
    };
    ask("prepareSolver", json!({ "rules": rules(7, 6), "book": true }));
    ask(call, json!({ "position": position })).parse().unwrap()
}

#[test]
fn text_counts_columns_from_1_and_a_list_from_0() {
    for position in [json!({ "text": "445533" }), json!({ "moves": [3, 3, 4, 4, 2, 2] })] {
        assert_eq!(ask_solver("bestColumns", position), json!({ "answer": [1, 5] }));
    }
}

#[test]
fn a_fault_has_a_code_and_names_its_cause() {
    let message = "moves[1]: there is no column 7: they count from 0 to 6";
    assert_eq!(
        ask_solver("score", json!({ "moves": [3, 7] })),
        json!({ "fault": { "code": "position", "message": message, "bounds": null } })
    );
}
