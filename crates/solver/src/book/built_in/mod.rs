//! The books that are part of the library. docs/book.md says how each was made.

macro_rules! files {
    ($($board:literal)*) => {
        &[$(include_bytes!(concat!($board, ".book"))),*]
    };
}

pub static FILES: &[&[u8]] = files!("7x6" "10x4" "11x4" "12x4" "13x4" "9x5" "10x5" "8x6" "7x7" "8x7" "7x8" "6x9" "4x14" "5x14");
