use std::collections::{HashMap, HashSet};

/// `names`, with `#2`, `#3` and so on after those that came before, since a report
/// tells players apart by name.
///
/// ```
/// let names = connect4_engine::record::unique_names(&["mcts", "mcts", "mcts#2"]);
/// assert_eq!(names, ["mcts", "mcts#3", "mcts#2"]);
/// ```
pub fn unique_names(names: &[impl AsRef<str>]) -> Vec<String> {
    let given: HashSet<&str> = names.iter().map(AsRef::as_ref).collect();
    let mut last_copy: HashMap<&str, usize> = HashMap::new();
    let mut unique = Vec::new();
    for name in names.iter().map(AsRef::as_ref) {
        let copy = last_copy.entry(name).or_default();
        unique.push(loop {
            *copy += 1;
            let candidate = if *copy == 1 { name.to_owned() } else { format!("{name}#{copy}") };
            if *copy == 1 || !given.contains(candidate.as_str()) {
                break candidate;
            }
        });
    }
    unique
}
