//! The learned weights, used in place in the program's image so that starting costs nothing.

#![allow(unsafe_code)]

use std::mem::transmute;

use super::small_net::Net;
use super::terms::{ROLES, TermWeights};
use crate::lanes::Row;

/// Any other numbers would only slow the search down.
#[derive(Clone)]
#[repr(C)]
pub struct Weights {
    /// By side.
    pub net: [Net; 2],
    /// By stage and role.
    pub terms: [[TermWeights; ROLES]; 4],
}

/// A whole cache line, so that the rows after it stay aligned.
const HEADER_BYTES: usize = 64;

/// `weights.bin` is this struct's little-endian image. A test checks the header, so no run has to.
#[repr(C)]
struct WeightsFile {
    header: [u8; HEADER_BYTES],
    weights: Weights,
}

// SAFETY: the struct holds only integers, so every pattern of its size is a valid one.
static BUILT_IN: WeightsFile = unsafe { transmute(*include_bytes!("weights.bin")) };

impl Weights {
    pub fn built_in() -> &'static Self {
        &BUILT_IN.weights
    }

    pub fn blank() -> Box<Self> {
        let terms = TermWeights { terms: [0; _], centrality: 0, history: 0, net: 0 };
        Box::new(Self { net: [[Row([0; _]); _]; _], terms: [[terms; _]; _] })
    }

    /// The contents of `weights.bin`. The header has the file's kind, its version and the CRC-32 of
    /// the weights, and is filled up with zeros.
    pub fn to_bytes(&self) -> Vec<u8> {
        const MAGIC: &[u8] = b"connect4-order\n";
        /// It goes up whenever the net's inputs or the terms change their meaning or their places.
        const VERSION: u8 = 2;

        let net = self.net.iter().flatten().flat_map(|row| row.0).flat_map(i16::to_le_bytes);
        let terms = self.terms.iter().flatten().flat_map(TermWeights::numbers);
        let weights: Vec<u8> = net.chain(terms.flat_map(i32::to_le_bytes)).collect();
        let mut header = [MAGIC, &[VERSION], &crc32fast::hash(&weights).to_le_bytes()].concat();
        header.resize(HEADER_BYTES, 0);
        [header, weights].concat()
    }
}

#[test]
fn the_built_in_file_has_this_version_and_the_hash_of_its_weights() {
    assert_eq!(BUILT_IN.header, Weights::built_in().to_bytes()[..HEADER_BYTES]);
}
