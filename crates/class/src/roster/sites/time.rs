//! The moments at which attempts were made, as far as is needed to put them in order.

use std::sync::LazyLock;

use regex::Regex;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const TIME: &str = r"[\s,T-]+(?<hour>[0-9]{1,2})[:_.-]?(?<minute>[0-9]{2})(?:[:_-](?<second>[0-9]{2})(?:\.[0-9]+)?)?\s*(?:(?<half>[ap])\.?m\.?|Z|UTC|(?<sign>[+-])(?<hours>[0-9]{2}):?(?<minutes>[0-9]{2}))?";

/// A date of three numbers that does not start with the year has no certain order, and is not read.
static FORMS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        r"(?<year>[0-9]{4})-(?<month>[0-9]{2})-(?<day>[0-9]{2})",
        r"(?<month>[a-z]+)\.?\s+(?<day>[0-9]{1,2}),?\s+(?<year>[0-9]{4})",
        r"(?<day>[0-9]{1,2})\.?\s+(?<month>[a-z]+)[.,]*\s+(?<year>[0-9]{4})",
    ]
    .map(|date| Regex::new(&format!("(?i)^{date}{TIME}$")).expect("it is valid"))
});

/// Seconds from a fixed day.
pub fn seconds(text: &str) -> Option<i64> {
    let parts = FORMS.iter().find_map(|form| form.captures(text.trim()))?;
    let word = |name| parts.name(name).map_or(String::new(), |own| own.as_str().to_lowercase());
    let number = |name| word(name).parse::<i64>().unwrap_or(0);
    let named = MONTHS.iter().zip(1..).find(|(name, _)| word("month").starts_with(*name));
    let month =
        Some(named.map_or(number("month"), |own| own.1)).filter(|own| (1..=12).contains(own))?;
    let hour = match &*word("half") {
        "a" => number("hour") % 12,
        "p" => number("hour") % 12 + 12,
        _ => number("hour"),
    };
    let zone =
        (60 * number("hours") + number("minutes")) * if word("sign") == "-" { -1 } else { 1 };
    // A year that starts in March has its leap day last.
    let (year, month) = (number("year") - i64::from(month < 3), (month + 9) % 12);
    let days =
        365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + number("day");
    Some(60 * (60 * (24 * days + hour) + number("minute") - zone) + number("second"))
}

#[test]
fn moments_are_put_in_order() {
    let moments = [
        "Sep 30, 2026 1159 PM",
        "Oct 1, 2026 1205 AM",
        "Oct 1, 2026 930 AM",
        "1 October, 2026 1230 PM",
        "Oct 1, 2026 105\u{202f}PM",
        "01 October 2026 1430",
        "2026-10-01-14-30-05",
        "2026-10-02 01:00:00.123456000 Z",
        "2026-10-01 19:00:00.000000000 -07:00",
        "Jan 2, 2027 1_00 AM",
    ];
    assert!(moments.map(|own| seconds(own).expect(own)).is_sorted_by(|one, next| one < next));
    assert_eq!(
        seconds("Mar 1, 2028 000").unwrap() - seconds("Feb 28, 2028 000").unwrap(),
        2 * 86_400
    );
    assert_eq!(seconds("01-10-2026 1230"), None);
}
