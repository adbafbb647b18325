//! Which classmates meet.

use std::collections::BTreeSet;

use crate::files::digest;

/// Up to this many bots, each meets all the others unless the teacher says otherwise.
const LARGEST_ROUND_ROBIN: usize = 12;
const USUAL_OPPONENTS: usize = 6;

/// Pairs of places in `ids`, with the lower first.
///
/// In a large class, the students stand in a few shuffled rings, and meet their neighbours. A
/// place in a ring follows from the id alone, so a bot that joins or leaves changes only the
/// pairings beside it. Swiss pairings would change for everyone, with every corrected bot.
pub fn pair(ids: &[&str], opponents: Option<usize>, seed: u64) -> BTreeSet<[usize; 2]> {
    let count = ids.len();
    let usual = if count <= LARGEST_ROUND_ROBIN { count } else { USUAL_OPPONENTS };
    let opponents = opponents.unwrap_or(usual);
    if opponents.saturating_add(1) >= count {
        return (0..count).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
    }
    let ring = |number: usize| {
        let mut order: Vec<_> = (0..count).collect();
        order.sort_by_cached_key(|&place| digest(&[&format!("{seed} {number}"), ids[place]]));
        (0..count).map(move |at| (order[at], order[(at + 1) % count]))
    };
    (0..opponents.div_ceil(2)).flat_map(ring).map(|(a, b)| [a.min(b), a.max(b)]).collect()
}

#[test]
fn a_newcomer_changes_only_the_pairings_beside_it() {
    let ids: Vec<_> = (0..100).map(|number| format!("s{number}")).collect();
    let ids: Vec<_> = ids.iter().map(String::as_str).collect();
    let (before, after) = (pair(&ids[..99], None, 7), pair(&ids, None, 7));
    assert!(after.difference(&before).all(|pair| pair.contains(&99)));
    let met = |place| after.iter().filter(|pair| pair.contains(&place)).count();
    assert!((0..100).map(met).all(|count| (4..=6).contains(&count)));
    assert_eq!((pair(&ids[..12], None, 7).len(), pair(&ids, Some(0), 7).len()), (66, 0));
}
