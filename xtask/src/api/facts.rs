//! An interface as a set of lines, each of which a program may rely on.

use std::collections::BTreeSet;
use std::fmt;

/// Joins an item to all that it asks of its users: the methods that an implementer must write,
/// the variants that a `match` must name, the flags that must be given. That list may only shrink.
const DEMANDS: &str = " demands only:";

#[derive(Default)]
pub struct Facts(BTreeSet<String>);

impl Facts {
    pub fn parse(text: &str) -> Self {
        Self(text.lines().map(String::from).collect())
    }

    pub fn offer(&mut self, fact: impl Into<String>) {
        self.0.insert(fact.into());
    }

    pub fn demand<'a>(&mut self, item: &str, names: impl IntoIterator<Item = &'a str>) {
        let names: String = names.into_iter().map(|name| format!(" {name}")).collect();
        self.offer(format!("{item}{DEMANDS}{names}"));
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Describes each fact of `released` that no longer holds.
    pub fn breaks<'a>(&'a self, released: &'a Self) -> impl Iterator<Item = String> + 'a {
        released.0.difference(&self.0).filter_map(|fact| {
            let Some((item, before)) = fact.split_once(DEMANDS) else {
                return Some(format!("gone or changed: {fact}"));
            };
            let start = format!("{item}{DEMANDS}");
            let Some(now) = self.0.iter().find_map(|own| own.strip_prefix(&start)) else {
                return Some(format!(
                    "{item} is gone, or demands something that users cannot name"
                ));
            };
            let is_new = |name: &&str| !before.split_whitespace().any(|old| old == *name);
            let added: Vec<_> = now.split_whitespace().filter(is_new).collect();
            (!added.is_empty()).then(|| format!("{item} now demands {}", added.join(", ")))
        })
    }
}

impl fmt::Display for Facts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|fact| writeln!(formatter, "{fact}"))
    }
}
