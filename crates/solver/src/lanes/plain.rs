//! Plain integers and arrays as lanes and units.

use connect4_rules::bitboard::Word;

use super::{Lanes, MAX_COLUMNS, Plane, Row, Units};

impl<W: Word> Lanes for W {
    const WIDTH: usize = 1;

    #[cfg_attr(optimized, inline(always))]
    fn load(planes: &[Plane], first: usize) -> W {
        let high = if W::BITS > u64::BITS { planes[1][first] } else { 0 };
        W::truncate(u128::from(high) << u64::BITS | u128::from(planes[0][first]))
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(self, planes: &mut [Plane], first: usize) {
        planes[0][first] = self.into() as u64;
        if W::BITS > u64::BITS {
            planes[1][first] = (self.into() >> u64::BITS) as u64;
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn store_numbers(self, numbers: &mut [i32; MAX_COLUMNS], first: usize) {
        numbers[first] = self.into() as i32;
    }

    #[cfg_attr(optimized, inline(always))]
    fn nonzero(self) -> u32 {
        self.any().into()
    }

    #[cfg_attr(optimized, inline(always))]
    fn weigh(self, weight: i32) -> W {
        W::truncate(((self.count() as i32 * weight) as u32).into())
    }
}

impl Units for Row {
    #[cfg_attr(optimized, inline(always))]
    fn load(row: &Row) -> Self {
        *row
    }

    #[cfg_attr(optimized, inline(always))]
    fn add(mut self, row: &Row) -> Self {
        for (unit, weight) in self.0.iter_mut().zip(&row.0) {
            *unit = unit.wrapping_add(*weight);
        }
        self
    }

    #[cfg_attr(optimized, inline(always))]
    fn activate(self, row: &Row) -> i32 {
        let products = self
            .0
            .iter()
            .zip(&row.0)
            .map(|(&unit, &weight)| i32::from(unit.max(0)) * i32::from(weight));
        products.fold(0, i32::wrapping_add)
    }
}
