//! `MemoryError` for sizes that an argument sets. A failed allocation would abort the interpreter.

use std::hint::black_box;

use connect4_machine::memory_limit;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

/// An empty list with room for `items_each` items for each of `count` things, such as "games".
pub fn reserved<T>(count: usize, things: &str, items_each: usize) -> PyResult<Vec<T>> {
    let (length, mut list) = (count.saturating_mul(items_each), Vec::new());
    if memory_limit::can_hold(length.saturating_mul(size_of::<T>()))
        && list.try_reserve_exact(length).is_ok()
    {
        Ok(list)
    } else {
        Err(PyMemoryError::new_err(format!("{count} {things} do not fit in memory")))
    }
}

/// Checks that there is room for `count` things, before they are allocated one by one.
#[pyfunction]
pub fn check_room(count: usize, things: &str, bytes_each: usize) -> PyResult<()> {
    // The compiler would otherwise leave out an allocation that is never used.
    reserved::<u8>(count, things, bytes_each).map(|trial| drop(black_box(trial)))
}
