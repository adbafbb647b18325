//! The books that are part of the library. docs/book.md says how each was made.

macro_rules! files {
    ($($board:literal)*) => {
        &[$(include_bytes!(concat!($board, ".book"))),*]
    };
}

pub static FILES: &[&[u8]] = files!("7x6");
