//! The colours of a GIF.

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub const TRANSPARENT: u8 = u8::MAX;

/// The commonest colours of a picture. A quantiser for photographs would shift the flat ones.
pub struct Palette {
    colours: Vec<[u8; 3]>,
    nearest: BTreeMap<[u8; 3], u8>,
}

impl Palette {
    pub fn of(pixels: &[[u8; 3]]) -> Self {
        let mut counts = BTreeMap::<_, usize>::new();
        for run in pixels.chunk_by(PartialEq::eq) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut colours: Vec<_> = counts.keys().copied().collect();
        colours.sort_by_key(|colour| Reverse(counts[colour]));
        colours.truncate(TRANSPARENT.into());
        Self { colours, nearest: BTreeMap::new() }
    }

    /// Red, green and blue for every index, the transparent one too.
    pub fn table(&self) -> Vec<u8> {
        let mut table = self.colours.concat();
        table.resize(3 * (usize::from(TRANSPARENT) + 1), 0);
        table
    }

    pub fn indices(&mut self, pixels: &[[u8; 3]]) -> Vec<u8> {
        let runs = pixels.chunk_by(PartialEq::eq);
        runs.flat_map(|run| std::iter::repeat_n(self.index(run[0]), run.len())).collect()
    }

    fn index(&mut self, colour: [u8; 3]) -> u8 {
        let distance = |other: &[u8; 3]| -> u32 {
            colour.iter().zip(other).map(|(&a, &b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        *self.nearest.entry(colour).or_insert_with(|| {
            let nearest = self.colours.iter().zip(0..=u8::MAX).min_by_key(|(it, _)| distance(it));
            nearest.map_or(0, |(_, index)| index)
        })
    }
}
