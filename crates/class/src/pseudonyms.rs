//! Names under which a student's results can be shown to the class.

use connect4_engine::record::unique_names;

use crate::files::digest;

const QUALITIES: &str = "Amber Bold Brave Bright Calm Clever Coral Crimson Daring Eager Gentle \
    Golden Happy Indigo Jade Jolly Keen Lively Lucky Merry Mighty Nimble Noble Patient Quick Quiet \
    Scarlet Silver Steady Sunny Swift Wise";
const ANIMALS: &str = "Badger Beaver Bison Crane Dolphin Eagle Falcon Finch Fox Gecko Hare Heron \
    Ibex Jaguar Koala Lark Lemur Lynx Marten Moose Orca Otter Owl Panda Puffin Raven Robin Seal \
    Stork Tiger Walrus Wren";

/// They follow from a secret of the class's folder, so nobody can work them out from the ids.
pub fn of<'i>(ids: impl Iterator<Item = &'i str>, secret: &str) -> Vec<String> {
    let name = |id: &str| {
        let word = |words: &'static str| {
            let number = usize::from_str_radix(&digest(&[secret, id, words])[..4], 16).unwrap_or(0);
            words.split(' ').cycle().nth(number % words.split(' ').count()).unwrap_or_default()
        };
        format!("{} {}", word(QUALITIES), word(ANIMALS))
    };
    unique_names(&Vec::from_iter(ids.map(name)))
}
