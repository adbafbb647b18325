//! The formula of the mark.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use exmex::{Express, FlatEx};

const USUAL: &str = "50 * kept_outcome + 50 * ladder_score";
/// The parser goes one call deeper for each bracket.
const LONGEST: usize = 400;

const OF_GAMES: [&str; 6] =
    ["kept_outcome", "perfect", "ladder_score", "elo", "forfeits", "class_elo"];
const OF_REFERENCE: [&str; 2] = ["agrees", "reference_mark"];
const OF_CONSOLE_PROGRAMS: [&str; 2] = ["late", "cases"];

/// What is known of a student, by the names that a formula uses.
pub type Figures = BTreeMap<&'static str, f64>;

#[derive(Clone, Debug)]
pub struct Formula {
    text: String,
    expression: FlatEx<f64>,
}

impl Formula {
    pub fn strength() -> Self {
        USUAL.parse().expect("it is valid")
    }

    /// The formula where the teacher gives none.
    pub fn usual_for(figures: &Figures) -> Self {
        match ["cases", "agrees"].into_iter().find(|name| figures.contains_key(name)) {
            Some(name) => format!("100 * {name}").parse().expect("it is valid"),
            None => Self::strength(),
        }
    }

    /// From 0 to 100, to a tenth.
    pub fn mark(&self, figures: &Figures) -> Result<f64, String> {
        let value = |name: &String| {
            let lack = || format!("the formula uses {name}, which this kind of work does not have");
            figures.get(name.as_str()).copied().ok_or_else(lack)
        };
        let values =
            self.expression.var_names().iter().map(value).collect::<Result<Vec<_>, _>>()?;
        let mark = self.expression.eval(&values).ok().filter(|mark| !mark.is_nan());
        let mark = mark.ok_or_else(|| format!("the formula {self} gives no number"))?;
        Ok((mark.clamp(0.0, 100.0) * 10.0).round() / 10.0 + 0.0)
    }

    pub fn uses(&self, figure: &str) -> bool {
        self.expression.var_names().iter().any(|own| own == figure)
    }

    /// Refuses a figure that no student of the run can have.
    pub(crate) fn check(&self, has_reference: bool, is_lab: bool) -> Result<(), String> {
        let used = |names: &[&'static str]| names.iter().copied().find(|name| self.uses(name));
        match (used(&OF_REFERENCE), used(&OF_GAMES)) {
            (Some(name), _) if !has_reference => {
                Err(format!("the figure {name} needs --reference"))
            }
            (_, Some(name)) if is_lab => {
                Err(format!("the lab has the figures cases and late, but not {name}"))
            }
            _ => Ok(()),
        }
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
        let known = [&OF_GAMES[..], &OF_CONSOLE_PROGRAMS, &OF_REFERENCE].concat();
        match expression.var_names().iter().find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(format!("a formula may use {}, but not {name}", known.join(", "))),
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
    let mut figures =
        Figures::from_iter(OF_GAMES.into_iter().zip([0.8, 0.6, 0.5, 900.0, 3.0, 950.0]));
    figures.insert("late", 1.0);
    let mark = |text: &str| text.parse::<Formula>().unwrap().mark(&figures).ok();
    assert_eq!(mark(USUAL), Some(65.0));
    assert_eq!(mark("elo / 10 - 2 * forfeits - 10 * late"), Some(74.0));
    assert_eq!(
        mark("100 * perfect - min(2 * forfeits, 5) + max(0, class_elo - 940) / 5"),
        Some(57.0)
    );
    assert_eq!((mark("elo"), mark("-elo"), mark("sqrt(-elo)")), (Some(100.0), Some(0.0), None));
    assert_eq!(mark("100 * cases"), None);
    assert!("50 * kept".parse::<Formula>().unwrap_err().contains("but not kept"));
    assert!(["", "50 *", "(elo", "0,5 * elo"].iter().all(|text| text.parse::<Formula>().is_err()));
}
