use super::{Bits, Word};

/// The playable cells that leave the opponent no win in one.
#[cfg_attr(optimized, inline(always))]
pub fn safe_moves<B: Bits>(playable: B, opponent_threats: B) -> B {
    let blocks = playable & opponent_threats;
    let second_block = blocks & blocks.minus(B::splat(B::Word::ONE));
    let choices = blocks | playable & blocks.where_zero();
    choices & second_block.where_zero() & !(opponent_threats >> 1)
}
