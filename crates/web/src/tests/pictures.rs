use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use super::{ask, engine, position};

fn draw(format: &str, marks: Vec<Value>) -> Result<Vec<u8>, String> {
    let fields = json!({ "position": position("4455"), "format": format, "marks": marks });
    let answer = ask(&engine(), "picture", fields)?;
    Ok(BASE64_STANDARD.decode(answer.as_str().unwrap()).unwrap())
}

fn mark(seat: usize, sign: Value) -> Value {
    json!({ "cell": { "column": 3, "row": 1, "seat": seat }, "sign": sign })
}

#[test]
fn each_sign_is_drawn_in_its_own_way() {
    let signs = [json!("outline"), json!("win"), json!({ "step": 1 }), json!("best")];
    let mut seen = vec![draw("svg", vec![]).unwrap()];
    for sign in signs {
        let file = draw("svg", vec![mark(1, sign.clone())]).unwrap();
        assert!(!seen.contains(&file), "{sign}");
        seen.push(file);
    }
}

#[test]
fn a_picture_that_cannot_be_drawn_is_refused() {
    for (format, marks, cause) in [
        ("jpg", vec![], "svg, png or gif"),
        ("png", vec![mark(0, json!("win"))], "no seat 0"),
        ("png", vec![mark(1, json!("win")); 1001], "at most 1000 marks"),
    ] {
        assert!(draw(format, marks).unwrap_err().contains(cause), "{cause}");
    }
}
