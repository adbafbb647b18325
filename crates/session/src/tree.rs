//! A tree that only grows, for lines of play that share their beginnings.

use std::iter::successors;

/// A node's place in its tree, which it keeps for good. Later nodes have higher numbers.
pub type NodeId = usize;

/// The start of every line. It holds no value.
pub const ROOT: NodeId = 0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree<T> {
    /// The parent and the value of each node but the root.
    nodes: Vec<(NodeId, T)>,
    /// For each node, from the oldest.
    children: Vec<Vec<NodeId>>,
}

impl<T> Tree<T> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), children: vec![Vec::new()] }
    }

    /// The number of nodes, without the root.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn contains(&self, node: NodeId) -> bool {
        node <= self.len()
    }

    pub fn value(&self, node: NodeId) -> &T {
        &self.nodes[node - 1].1
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        node.checked_sub(1).map(|index| self.nodes[index].0)
    }

    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.children[node]
    }

    pub fn child(&self, node: NodeId, is_wanted: impl Fn(&T) -> bool) -> Option<NodeId> {
        self.children(node).iter().copied().find(|&child| is_wanted(self.value(child)))
    }

    pub fn add(&mut self, parent: NodeId, value: T) -> NodeId {
        self.nodes.push((parent, value));
        self.children.push(Vec::new());
        self.children[parent].push(self.nodes.len());
        self.len()
    }

    /// Each node's parent and value, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &(NodeId, T)> {
        self.nodes.iter()
    }

    /// The nodes that lead to `node`, with it and without the root.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(node), |&node| self.parent(node))
            .filter(|&node| node != ROOT)
            .collect();
        path.reverse();
        path
    }

    /// The end of the line that takes the newest branch each time after `node`.
    pub fn newest_leaf(&self, node: NodeId) -> NodeId {
        successors(Some(node), |&node| self.children(node).last().copied()).last().unwrap_or(node)
    }

    pub fn leaves(&self) -> impl Iterator<Item = NodeId> {
        (1..=self.len()).filter(|&node| self.children(node).is_empty())
    }

    /// The first node of each line that leaves the path to `end`, or goes on beyond it.
    pub fn branches(&self, end: NodeId) -> Vec<NodeId> {
        let path = self.path(end);
        let forks = std::iter::once(ROOT).chain(path.iter().copied());
        let children = forks.flat_map(|node| self.children(node).iter().copied());
        // A path's numbers rise.
        children.filter(|child| path.binary_search(child).is_err()).collect()
    }
}
