use super::{Bits, Geometry};

/// Finds lines by shifting. `discs` must have no spare bit set.
///
/// Closures are avoided here: they would not inherit the instruction set of an AVX2 caller.
pub trait Lines: Geometry {
    /// The distances in bits between neighbours: up, across and along each diagonal.
    #[cfg_attr(optimized, inline(always))]
    fn steps(self) -> [u32; 4] {
        [1, self.stride(), self.stride() - 1, self.stride() + 1]
    }

    /// The first cell of each winning line in `discs`.
    #[cfg_attr(optimized, inline(always))]
    fn line_starts<B: Bits>(self, discs: B) -> B {
        self.upright_line_starts(discs) | self.sideways_line_starts(discs)
    }

    #[cfg_attr(optimized, inline(always))]
    fn upright_line_starts<B: Bits>(self, discs: B) -> B {
        runs(discs, 1, self.connect())
    }

    #[cfg_attr(optimized, inline(always))]
    fn sideways_line_starts<B: Bits>(self, discs: B) -> B {
        let [_, across, falling, rising] = self.steps();
        let length = self.connect();
        runs(discs, across, length) | runs(discs, falling, length) | runs(discs, rising, length)
    }

    /// The bits that would give `discs` a line. The caller masks off those that are not empty cells.
    #[cfg_attr(optimized, inline(always))]
    fn completions<B: Bits>(self, discs: B) -> B {
        let [_, across, falling, rising] = self.steps();
        let length = self.connect();
        if length == 4 {
            // An empty cell has no disc above it, so an upright line can only be completed on top.
            let upright = discs << 1 & discs << 2 & discs << 3;
            return upright
                | gaps_of_four(discs, across)
                | gaps_of_four(discs, falling)
                | gaps_of_four(discs, rising);
        }
        gaps(discs, 1, length)
            | gaps(discs, across, length)
            | gaps(discs, falling, length)
            | gaps(discs, rising, length)
    }

    /// The empty cells, playable or not, that would give `discs` a line.
    #[cfg_attr(optimized, inline(always))]
    fn threats(self, discs: Self::Word, occupied: Self::Word) -> Self::Word {
        self.completions(discs) & (self.board() ^ occupied)
    }
}

impl<G: Geometry> Lines for G {}

/// The first bit of each run of `length` discs, `step` apart.
#[cfg_attr(optimized, inline(always))]
pub fn runs<B: Bits>(discs: B, step: u32, length: u32) -> B {
    if length == 4 {
        let pairs = discs & discs >> step;
        return pairs & pairs >> (2 * step);
    }
    let mut starts = discs;
    for _ in 1..length {
        starts = discs & starts >> step;
    }
    starts
}

#[cfg_attr(optimized, inline(always))]
fn gaps_of_four<B: Bits>(discs: B, step: u32) -> B {
    let (one_behind, one_ahead) = (discs << step, discs >> step);
    let (two_behind, two_ahead) = ((discs & one_behind) << step, (discs & one_ahead) >> step);
    two_behind & (two_behind << step | one_ahead) | two_ahead & (two_ahead >> step | one_behind)
}

/// The bits with `n` discs behind them and `length - 1 - n` ahead, for any `n`.
#[cfg_attr(optimized, inline(always))]
fn gaps<B: Bits>(discs: B, step: u32, length: u32) -> B {
    let everything = discs | !discs;
    let mut found = !everything;
    let mut behind = everything;
    for count in 0..length {
        let mut ahead = everything;
        for _ in count + 1..length {
            ahead = (ahead & discs) >> step;
        }
        found = found | behind & ahead;
        behind = (behind & discs) << step;
    }
    found
}
