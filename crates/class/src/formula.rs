//! The formula of the mark.

use std::fmt;
use std::str::FromStr;

use exmex::{Express, FlatEx};

const USUAL: &str = "50 * kept_outcome + 50 * ladder_score";
/// The parser goes one call deeper for each bracket.
const LONGEST: usize = 400;

/// What a formula may use, in the order of the values that [`Formula::mark`] takes.
const FIGURES: [&str; 7] =
    ["kept_outcome", "perfect", "ladder_score", "elo", "forfeits", "late", "class_elo"];

#[derive(Clone, Debug)]
pub struct Formula {
    text: String,
    expression: FlatEx<f64>,
}

impl Formula {
    /// From 0 to 100, to a tenth. It is `None` where the formula gives no number.
    pub fn mark(&self, figures: [f64; FIGURES.len()]) -> Option<f64> {
        let value = |name: &String| Some(figures[FIGURES.iter().position(|own| own == name)?]);
        let values = self.expression.var_names().iter().map(value).collect::<Option<Vec<_>>>()?;
        let mark = self.expression.eval(&values).ok().filter(|mark| !mark.is_nan())?;
        Some((mark.clamp(0.0, 100.0) * 10.0).round() / 10.0 + 0.0)
    }
}

impl Default for Formula {
    fn default() -> Self {
        USUAL.parse().expect("the usual formula is valid")
    }
}

impl FromStr for Formula {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.len() > LONGEST {
            return Err(format!("a formula has at most {LONGEST} characters"));
        }
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let expression: FlatEx<f64> = exmex::parse(&text)
            .map_err(|error| format!("{}; a formula looks like {USUAL}", error.msg()))?;
        match expression.var_names().iter().find(|name| !FIGURES.contains(&name.as_str())) {
            Some(name) => Err(format!("a formula may use {}, but not {name}", FIGURES.join(", "))),
            None => Ok(Self { text, expression }),
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

#[test]
fn a_formula_is_worked_out_as_on_paper() {
    let mark =
        |text: &str| text.parse::<Formula>().unwrap().mark([0.8, 0.6, 0.5, 900.0, 3.0, 1.0, 950.0]);
    assert_eq!(mark(USUAL), Some(65.0));
    assert_eq!(mark("elo / 10 - 2 * forfeits - 10 * late"), Some(74.0));
    assert_eq!(
        mark("100 * perfect - min(2 * forfeits, 5) + max(0, class_elo - 940) / 5"),
        Some(57.0)
    );
    assert_eq!((mark("elo"), mark("-elo"), mark("sqrt(-elo)")), (Some(100.0), Some(0.0), None));
    assert!("50 * kept".parse::<Formula>().unwrap_err().contains("but not kept"));
    assert!(["", "50 *", "(elo", "0,5 * elo"].iter().all(|text| text.parse::<Formula>().is_err()));
}
