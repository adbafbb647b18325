//! The `key=value` list after a kind, and the values in it.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use super::SpecError;
use super::error::{Cause, advice};

/// A bare number above this is more likely a count or milliseconds than seconds.
const MAX_BARE_SECONDS: f64 = 600.0;

/// Reads a time as specs write it: `200ms`, `2s`, `1m30s`, or a bare number of seconds.
pub fn parse_duration(text: &str) -> Result<Duration, SpecError> {
    Ok(duration(text)?)
}

fn duration(text: &str) -> Result<Duration, Cause> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    // Longer times would overflow the clocks that they are added to.
    time.filter(|time| time.as_secs() <= u32::MAX.into())
        .ok_or_else(|| invalid("the time", "like 200ms, 2s or 0.5", text))
}

fn invalid(key: &'static str, expected: impl Into<String>, value: &str) -> Cause {
    Cause::Value { key, expected: expected.into(), value: value.into() }
}

pub(super) struct Options<'t>(Vec<(&'static str, &'t str)>);

impl<'t> Options<'t> {
    /// `keys` starts with the main option, which a bare value sets.
    pub fn parse(kind: &'static str, keys: &[&'static str], text: &'t str) -> Result<Self, Cause> {
        let mut options = Self(Vec::new());
        for option in text.split(',').map(str::trim).filter(|option| !option.is_empty()) {
            let main = keys.first().ok_or(Cause::NoOptions(kind))?;
            let (key, value) = option.split_once('=').unwrap_or((main, option));
            let key = key.trim().to_lowercase();
            let Some(&key) = keys.iter().find(|known| **known == key) else {
                return Err(Cause::Key { kind, advice: advice(&key, keys), key });
            };
            if options.text(key).is_some() {
                return Err(Cause::Repeated(key));
            }
            options.0.push((key, value.trim()));
        }
        Ok(options)
    }

    pub fn text(&self, key: &str) -> Option<&'t str> {
        self.0.iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &self,
        key: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, Cause> {
        let expected = format!("a number from {} to {}", range.start(), range.end());
        self.value(key, &expected, |text| text.parse().ok().filter(|value| range.contains(value)))
    }

    pub fn count(&self, key: &'static str) -> Result<Option<u64>, Cause> {
        self.value(key, "a whole number from 1", |text| text.parse().ok().filter(|&n| n > 0))
    }

    pub fn switch(&self, key: &'static str) -> Result<Option<bool>, Cause> {
        self.value(key, "on or off", |text| match text.to_lowercase().as_str() {
            "on" | "true" | "yes" | "1" => Some(true),
            "off" | "false" | "no" | "0" => Some(false),
            _ => None,
        })
    }

    /// `too_long` says what else a large bare number may mean.
    pub fn time(&self, too_long: fn(String) -> Cause) -> Result<Option<Duration>, Cause> {
        let Some(text) = self.text("time") else { return Ok(None) };
        if text.parse().is_ok_and(|seconds: f64| seconds.is_finite() && seconds > MAX_BARE_SECONDS)
        {
            return Err(too_long(text.into()));
        }
        duration(text).map(Some)
    }

    pub fn value<T>(
        &self,
        key: &'static str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Cause> {
        self.text(key)
            .map(|text| parse(text).ok_or_else(|| invalid(key, expected, text)))
            .transpose()
    }
}
