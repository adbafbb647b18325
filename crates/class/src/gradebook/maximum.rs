//! The points that a full mark is worth.

use std::sync::LazyLock;

use regex::Regex;

/// With thousands grouped or not, and either sign before the fraction.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([0-9]+|[0-9]{1,3}(?:[.,'\s][0-9]{3})+)(?:([.,])([0-9]+))?$")
        .expect("it is valid")
});

#[derive(Clone, Copy, Debug)]
pub enum Maximum {
    Points {
        most: f64,
        has_decimal_comma: bool,
    },
    Zero,
    /// Words in place of points.
    Scale,
    Missing,
}

impl Maximum {
    pub fn parse(cell: &str) -> Result<Self, String> {
        if cell.is_empty() {
            return Ok(Self::Missing);
        }
        // Moodle lists a scale's steps, one on each line.
        if cell.contains('\n') {
            return Ok(Self::Scale);
        }
        let no_number = || format!("the maximum is {cell:?}, which is no number of points");
        // A spreadsheet may write `2.000E+01`.
        let spelled_out = cell.parse::<f64>().ok().filter(|_| cell.contains(['e', 'E']));
        let number = spelled_out.map_or(cell.to_owned(), |most| format!("{most:.2}"));
        let parts = NUMBER.captures(&number).ok_or_else(no_number)?;
        let [sign, fraction] = [2, 3].map(|part| parts.get(part).map_or("", |own| own.as_str()));
        let whole = parts[1].replace(|c: char| !c.is_ascii_digit(), "");
        let most: f64 = format!("{whole}.{fraction}").parse().map_err(|_| no_number())?;
        // Nobody marks out of 20,000, nor out of 1 with three decimals.
        if fraction.len() == 3 && whole.len() == 1 && most > 0.0 {
            return Err(format!(
                "the maximum is {cell:?}, which may mean thousands; write it without a separator"
            ));
        }
        match most {
            0.0 => Ok(Self::Zero),
            f64::INFINITY => Err(no_number()),
            _ => Ok(Self::Points { most, has_decimal_comma: sign == "," }),
        }
    }

    /// A mark out of 100, as the site takes it.
    pub fn points(self, mark: f64) -> Option<String> {
        match self {
            Self::Points { most, has_decimal_comma } => {
                let points = format!("{:.2}", mark / 100.0 * most);
                Some(if has_decimal_comma { points.replace('.', ",") } else { points })
            }
            Self::Missing => Some(format!("{mark:.2}")),
            Self::Zero | Self::Scale => None,
        }
    }

    pub fn remark(self) -> Option<&'static str> {
        match self {
            Self::Points { .. } => None,
            Self::Missing => Some("The gradebook has no maximum, so its marks are out of 100."),
            Self::Zero => Some(
                "The assignment is worth 0 points, so the gradebook gets no marks. Give it points \
                 on the site, and download the gradebook again.",
            ),
            Self::Scale => Some(
                "The assignment is graded on a scale, so the gradebook gets no marks. Give it \
                 points on the site, or choose each step from marks.csv.",
            ),
        }
    }
}

pub fn is_number(cell: &str) -> bool {
    NUMBER.is_match(cell)
}

#[test]
fn a_maximum_is_a_number_or_is_refused() {
    for (cell, half) in [
        ("12,5", "6,25"),
        ("20", "10.00"),
        ("2.000E+01", "10.00"),
        ("20.000", "10.00"),
        ("1,000.00", "500.00"),
        ("1.000,00", "500,00"),
        ("1\u{a0}000,00", "500,00"),
        ("", "50.00"),
    ] {
        assert_eq!(Maximum::parse(cell).unwrap().points(50.0).unwrap(), half, "{cell}");
    }
    for cell in ["0", "0,00", "Fail\nPass"] {
        assert_eq!(Maximum::parse(cell).unwrap().points(50.0), None);
    }
    for slip in ["NaN", "-1", "Pass", "1,000", "1.000"] {
        assert!(Maximum::parse(slip).unwrap_err().contains(slip));
    }
}
