//! Which board a training game is played on.

use connect4_net::shape::Shape;
use connect4_rules::Rng;

/// Columns and rows, with the board's share of the games.
pub type Favoured = ((usize, usize), usize);

/// One of `favoured`, or with the share of `others` any board, most often one of a usual size.
pub fn random_shape(favoured: &[Favoured], others: usize, rng: &mut Rng) -> Shape {
    let shares = favoured.iter().flat_map(|&(size, share)| std::iter::repeat_n(size, share));
    if let Some((columns, rows)) = shares.clone().nth(rng.below(shares.count() + others)) {
        return Shape::new(columns, rows);
    }
    let (least, most) = [(4, 10), (4, 10), (4, 14), (1, 26)][rng.below(4)];
    loop {
        let [columns, rows] = [(); 2].map(|()| least + rng.below(most + 1 - least));
        if Shape::fits(columns, rows) && columns > 1 {
            return Shape::new(columns, rows);
        }
    }
}
