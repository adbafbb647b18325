//! The network's answers, in a table of fixed size where a newer one replaces an older.

use connect4_machine::prefetch;
use connect4_rules::derive_seed;

pub(super) struct Cache {
    /// 0 in an empty slot.
    keys: Vec<u128>,
    /// For each slot, a prior for each column and then the value.
    answers: Vec<f32>,
    width: usize,
    /// The slots in use, so that clearing after a short search costs little in a large table.
    filled: Vec<usize>,
}

impl Cache {
    pub fn new(slots: usize, columns: usize) -> Self {
        let width = columns + 1;
        Self { keys: vec![0; slots], answers: vec![0.0; slots * width], width, filled: Vec::new() }
    }

    pub fn is_on(&self) -> bool {
        !self.keys.is_empty()
    }

    pub fn clear(&mut self) {
        for slot in self.filled.drain(..) {
            self.keys[slot] = 0;
        }
    }

    #[inline]
    fn slot(&self, key: u128) -> usize {
        let hash = derive_seed((key >> 64) as u64, key as u64);
        ((u128::from(hash) * self.keys.len() as u128) >> 64) as usize
    }

    #[inline]
    pub fn prefetch(&self, key: u128) {
        let slot = self.slot(key);
        if let Some(stored) = self.keys.get(slot) {
            prefetch(stored);
            prefetch(&self.answers[slot * self.width]);
            prefetch(&self.answers[(slot + 1) * self.width - 1]);
        }
    }

    /// The priors and the value.
    #[inline]
    pub fn get(&self, key: u128) -> Option<(&[f32], f32)> {
        let slot = self.slot(key);
        self.keys.get(slot).filter(|&&stored| stored == key)?;
        let (value, priors) = self.answers[slot * self.width..][..self.width].split_last()?;
        Some((priors, *value))
    }

    #[inline]
    pub fn put(&mut self, key: u128, priors: &[f32], value: f32) {
        let slot = self.slot(key);
        if let Some(stored) = self.keys.get_mut(slot) {
            if *stored == 0 {
                self.filled.push(slot);
            }
            *stored = key;
            let answer = &mut self.answers[slot * self.width..][..self.width];
            answer[..priors.len()].copy_from_slice(priors);
            answer[priors.len()] = value;
        }
    }
}
