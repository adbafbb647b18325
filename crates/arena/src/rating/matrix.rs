use std::ops::{Index, IndexMut};

/// A small square matrix.
#[derive(Clone)]
pub(super) struct Matrix {
    size: usize,
    cells: Vec<f64>,
}

impl Matrix {
    pub fn from_fn(size: usize, cell: impl Fn(usize, usize) -> f64) -> Self {
        Self { size, cells: (0..size * size).map(|at| cell(at / size, at % size)).collect() }
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.cells[row * self.size..][..self.size]
    }

    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        (0..self.size).map(|row| dot(self.row(row), vector)).collect()
    }

    /// Adds `weight` times the outer product of the vector with 1 at `a` and -1 at `b`.
    pub fn link(&mut self, a: usize, b: usize, weight: f64) {
        self[(a, a)] += weight;
        self[(b, b)] += weight;
        self[(a, b)] -= weight;
        self[(b, a)] -= weight;
    }

    /// Clears the row and the column of `place`, but for `diagonal` where they cross.
    pub fn isolate(&mut self, place: usize, diagonal: f64) {
        for other in 0..self.size {
            (self[(place, other)], self[(other, place)]) = (0.0, 0.0);
        }
        self[(place, place)] = diagonal;
    }

    /// Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
    pub fn inverse(mut self) -> Self {
        for pivot in 0..self.size {
            let scale = 1.0 / std::mem::replace(&mut self[(pivot, pivot)], 1.0);
            for column in 0..self.size {
                self[(pivot, column)] *= scale;
            }
            let pivot_row = self.row(pivot).to_vec();
            let rows = self.cells.chunks_mut(self.size).enumerate();
            for (_, row) in rows.filter(|&(index, _)| index != pivot) {
                let factor = std::mem::take(&mut row[pivot]);
                row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
            }
        }
        self
    }
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;

    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        &self.cells[row * self.size + column]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f64 {
        &mut self.cells[row * self.size + column]
    }
}
