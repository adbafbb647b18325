//! What a position is worth, short of a forced result.
//!
//! A threat is an empty cell that would complete a line. Games between careful players are decided
//! by the threats that cannot be played yet, when somebody has to move beneath one.

use connect4_rules::bitboard::Word;
use connect4_rules::{Rules, Seat};

/// The value of a win at the root. Each ply until the winning disc takes one off.
pub(super) const WIN: i32 = 30_000;
/// No guess goes beyond this, and no forced result lies within it.
pub(super) const MAX_GUESS: i32 = 20_000;

/// For each possible line through the cell of a disc.
pub(super) const WINDOW: i32 = 3;
pub(super) const THREAT: i32 = 40;
/// On top, for a threat in one of its owner's [`lucky_rows`].
pub(super) const LUCKY_THREAT: i32 = 90;
/// On top, for a threat right below another: blocking the first opens the second.
pub(super) const STACKED_THREAT: i32 = 250;

/// The number of possible lines through a cell.
pub(super) fn windows_through(rules: Rules, column: usize, row: usize) -> usize {
    let reach = rules.connect() - 1;
    let (left, right) = (column, rules.columns() - 1 - column);
    let (down, up) = (row, rules.rows() - 1 - row);
    let room = [
        (left, right),
        (down, up),
        (left.min(down), right.min(up)),
        (left.min(up), right.min(down)),
    ];
    room.into_iter()
        .map(|(behind, ahead)| (behind.min(reach) + 1 + ahead.min(reach)).saturating_sub(reach))
        .sum()
}

/// The rows, as bits, that fall to `seat` in a column that is filled last.
/// On 7x6 these are the odd rows for the first player, and the even rows for the second.
pub(super) fn lucky_rows(rules: Rules, seat: Seat) -> u32 {
    let elsewhere = rules.cells() - rules.rows();
    (0..rules.rows())
        .filter(|row| (elsewhere + row) % rules.seats() == seat.index())
        .fold(0, |rows, row| rows | 1 << row)
}

/// The worth of one seat's threats, among `all` threats. A bit's upper neighbour is the next bit.
#[inline(always)]
pub(super) fn threat_worth<W: Word>(own: W, all: W, lucky: W) -> i32 {
    // Play never gets past an opponent's threat to the cell above it in time.
    let live = own & !((all & !own) << 1);
    THREAT * sparse_count(live)
        + LUCKY_THREAT * sparse_count(live & lucky)
        + STACKED_THREAT * sparse_count(live & own >> 1)
}

/// Threats are few, and a small processor has no instruction that counts bits.
#[inline(always)]
fn sparse_count<W: Word>(bits: W) -> i32 {
    bits.singles().count() as i32
}
