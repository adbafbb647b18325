//! The net's numbers, and the file that holds them.

use std::sync::LazyLock;

use super::inputs::ROWS;

/// The units of a column, and of the first layer over the whole board.
pub const UNITS: usize = 64;
/// The units of the last layer, which is also how many a [`Layer`] computes.
pub const HALF: usize = UNITS / 2;
/// A unit or a bias of 1 is stored as two to this power.
pub const UNIT_BITS: u32 = 7;
/// The same for a row's weight, and so for the units of a column and their sum over the board.
pub const ROW_BITS: u32 = 6;
/// The same for the weight of a layer.
pub const WEIGHT_BITS: u32 = 10;

const MAGIC: &[u8] = b"connect4-net\n";
/// It goes up whenever an input or a layer changes its meaning or its place.
const VERSION: u8 = 2;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [i8; UNITS]);

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Units(pub [i16; UNITS]);

#[derive(Clone)]
pub struct Layer<const PAIRS: usize> {
    /// For each pair of inputs, each output's two weights side by side.
    pub weights: [Units; PAIRS],
    pub biases: [i16; HALF],
}

/// Turns the last layer into one number.
#[derive(Clone, Default)]
pub struct Head {
    pub weights: [i16; HALF],
    pub bias: i16,
}

/// The net for an even number of empty cells, or that for an odd one.
#[derive(Clone)]
pub struct Side {
    pub rows: Box<[Row; ROWS]>,
    pub first: [Layer<HALF>; 2],
    pub second: Layer<HALF>,
    /// Makes the weights by which each column's units give its rank as a move.
    pub taste: [Layer<{ HALF / 2 }>; 2],
    pub value: Head,
    pub cost: Head,
}

#[derive(Clone)]
pub struct Weights(pub [Side; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("this is no file of the net's weights")]
    Kind,
    #[error("the weights are of version {0}, and this program reads version {VERSION}")]
    Version(u8),
    #[error("the weights are damaged")]
    Damaged,
}

impl<const PAIRS: usize> Layer<PAIRS> {
    const BLANK: Self = Self { weights: [Units([0; UNITS]); PAIRS], biases: [0; HALF] };

    fn numbers(&mut self) -> impl Iterator<Item = &mut i16> {
        self.weights.iter_mut().flat_map(|units| &mut units.0).chain(&mut self.biases)
    }
}

impl Head {
    fn numbers(&mut self) -> impl Iterator<Item = &mut i16> {
        self.weights.iter_mut().chain([&mut self.bias])
    }
}

impl Side {
    pub fn blank() -> Self {
        let rows = vec![Row([0; UNITS]); ROWS].into_boxed_slice().try_into();
        Self {
            rows: rows.unwrap_or_else(|_| unreachable!("the length is right")),
            first: [Layer::BLANK; 2],
            second: Layer::BLANK,
            taste: [Layer::BLANK; 2],
            value: Head::default(),
            cost: Head::default(),
        }
    }

    /// All but the rows, in the file's order.
    fn numbers(&mut self) -> impl Iterator<Item = &mut i16> {
        (self.first.iter_mut().chain([&mut self.second]).flat_map(Layer::numbers))
            .chain(self.taste.iter_mut().flat_map(Layer::numbers))
            .chain([&mut self.value, &mut self.cost].into_iter().flat_map(Head::numbers))
    }
}

impl Weights {
    pub fn built_in() -> &'static Self {
        static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
            Weights::from_bytes(include_bytes!("weights.bin")).expect("a test reads this file")
        });
        &WEIGHTS
    }

    /// The net for a position with this many empty cells.
    #[cfg_attr(optimized, inline(always))]
    pub fn side(&self, empty: i32) -> &Side {
        &self.0[empty as usize % 2]
    }

    /// The file has its kind, its version and the CRC-32 of the rest. Then come each side's rows as
    /// bytes, and its other numbers in two bytes each. All is little-endian.
    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        let rest = file.strip_prefix(MAGIC).and_then(<[u8]>::split_first);
        let (&version, rest) = rest.ok_or(WeightsError::Kind)?;
        if version != VERSION {
            return Err(WeightsError::Version(version));
        }
        let (&hash, mut rest) = rest.split_first_chunk().ok_or(WeightsError::Damaged)?;
        if u32::from_le_bytes(hash) != crc32fast::hash(rest) {
            return Err(WeightsError::Damaged);
        }
        let mut sides = [Side::blank(), Side::blank()];
        for side in &mut sides {
            for row in side.rows.iter_mut() {
                row.0 = take(&mut rest)?.map(u8::cast_signed);
            }
            for number in side.numbers() {
                *number = i16::from_le_bytes(take(&mut rest)?);
            }
        }
        if rest.is_empty() { Ok(Self(sides)) } else { Err(WeightsError::Damaged) }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        for mut side in self.0.clone() {
            body.extend(side.rows.iter().flat_map(|row| row.0).map(i8::cast_unsigned));
            body.extend(side.numbers().flat_map(|number| number.to_le_bytes()));
        }
        [MAGIC, &[VERSION], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], WeightsError> {
    let (&first, rest) = bytes.split_first_chunk().ok_or(WeightsError::Damaged)?;
    *bytes = rest;
    Ok(first)
}
