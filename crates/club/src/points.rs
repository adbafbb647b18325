use std::ops::{Add, AddAssign};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A whole number or a half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(value_type = f64))]
pub struct Points(u64);

impl Points {
    pub const ZERO: Self = Self(0);
    pub const HALF: Self = Self(1);

    /// What winning this many games is worth.
    pub const fn of_games(games: usize) -> Self {
        Self(2 * games as u64)
    }

    pub const fn halves(self) -> u64 {
        self.0
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / 2.0
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 2 {
            0 => serializer.serialize_u64(self.0 / 2),
            _ => serializer.serialize_f64(self.as_f64()),
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let halves = 2.0 * f64::deserialize(deserializer)?;
        match halves >= 0.0 && halves.fract() == 0.0 {
            true => Ok(Self(halves as u64)),
            false => Err(D::Error::custom("points are whole numbers or halves, from 0")),
        }
    }
}
