use arrayvec::ArrayVec;
use connect4_rules::bitboard::{AnySize, Layout, Standard};
use connect4_rules::position::{Bitboard, Grid};
use connect4_rules::{
    Column, ColumnSet, Decision, Evaluation, Game, Outlook, PlayerError, Rules, urgent_columns,
};

use super::alpha_beta::{INFINITY, Tree, Variation};
use super::evaluation::{MAX_GUESS, WIN};
use super::state::{MAX_DEPTH, SearchState};
use super::table::TableEntry;

/// A forced move is searched only for the sake of its evaluation.
const FORCED_DEPTH: u32 = 4;

#[derive(Clone, Copy)]
pub(super) struct SearchPlan {
    pub depth: u32,
    /// Rounds up to this depth value every column exactly, and not only the best.
    pub ranked_depth: u32,
}

/// The evaluation asks for the threats of every position.
type Watched<G> = Bitboard<G, { Rules::MAX_SEATS }, { Rules::MAX_SEATS }>;

#[derive(Clone)]
enum AnyTree {
    Standard(Tree<Watched<Standard>>),
    Narrow(Tree<Watched<AnySize<u64>>>),
    Wide(Tree<Watched<AnySize<u128>>>),
    Grid(Tree<Grid<{ Rules::MAX_SEATS }>>),
}

impl AnyTree {
    fn new(game: &Game) -> Self {
        let rules = game.rules();
        macro_rules! tree {
            ($empty:expr) => {
                Tree::new(SearchState::new($empty, game))
            };
        }
        match Layout::of(rules) {
            Some(Layout::Standard(shape)) => Self::Standard(tree!(Bitboard::new(shape, rules))),
            Some(Layout::Narrow(shape)) => Self::Narrow(tree!(Bitboard::new(shape, rules))),
            Some(Layout::Wide(shape)) => Self::Wide(tree!(Bitboard::new(shape, rules))),
            None => Self::Grid(tree!(Grid::new(rules))),
        }
    }
}

/// A move of the root, with its value and the play that leads to it.
#[derive(Clone)]
struct Finding {
    column: Column,
    value: i32,
    line: Variation,
}

/// Iterative deepening: rounds over the root's columns, each one ply deeper than the last.
#[derive(Clone)]
pub(super) struct Search {
    tree: AnyTree,
    plan: SearchPlan,
    legal: ColumnSet,
    empty_cells: u32,
    is_duel: bool,
    /// The columns to choose among with their values, best first, as of the last whole round.
    ranking: ArrayVec<(Column, i32), { Rules::MAX_SIDE }>,
    best: Option<Finding>,
    /// The depth of the last whole round.
    depth: u32,
    /// This round's values so far, in the order of `ranking`, and the best of them.
    values: ArrayVec<i32, { Rules::MAX_SIDE }>,
    leader: Option<Finding>,
    nodes: u64,
}

impl Search {
    pub fn new(game: &Game, plan: SearchPlan) -> Self {
        let rules = game.rules();
        let urgent = urgent_columns(game);
        let candidates = rules.columns_from_centre().filter(|&column| urgent.contains(column));
        let ranking: ArrayVec<_, _> = candidates.map(|column| (column, 0)).collect();
        let empty_cells = (rules.cells() - game.ply()) as u32;
        let useful_depth = if ranking.len() == 1 { FORCED_DEPTH } else { MAX_DEPTH };
        let mut search = Self {
            tree: AnyTree::new(game),
            plan: SearchPlan { depth: plan.depth.clamp(1, useful_depth).min(empty_cells), ..plan },
            legal: game.legal_columns(),
            empty_cells,
            is_duel: rules.seats() == 2,
            ranking,
            best: None,
            depth: 0,
            values: ArrayVec::new(),
            leader: None,
            nodes: 0,
        };
        if !game.winning_columns(game.to_move()).is_empty() {
            let column = search.ranking[0].0;
            search.best =
                Some(Finding { column, value: WIN - 1, line: Variation::from_iter([column]) });
            search.depth = 1;
        }
        search
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[cfg(feature = "std")]
    pub fn ranking(&self) -> &[(Column, i32)] {
        &self.ranking
    }

    /// Searches at most `nodes` more positions, and says whether the search has finished.
    pub fn advance(&mut self, table: &mut [TableEntry], nodes: u32) -> bool {
        let mut fuel = nodes;
        while fuel > 0 && !self.is_finished() {
            let (column, depth) = (self.ranking[self.values.len()].0, self.depth + 1);
            let to_beat = self.leader.as_ref().map_or(-INFINITY, |leader| leader.value);
            let alpha = if depth <= self.plan.ranked_depth { -INFINITY } else { to_beat };
            let found = match &mut self.tree {
                AnyTree::Standard(tree) => tree.value(table, column, depth, alpha, &mut fuel),
                AnyTree::Narrow(tree) => tree.value(table, column, depth, alpha, &mut fuel),
                AnyTree::Wide(tree) => tree.value(table, column, depth, alpha, &mut fuel),
                AnyTree::Grid(tree) => tree.value(table, column, depth, alpha, &mut fuel),
            };
            let Some((value, line)) = found else { break };
            if value > to_beat {
                self.leader = Some(Finding { column, value, line });
            }
            self.values.push(value);
            if self.values.len() == self.ranking.len() {
                self.finish_round();
            }
        }
        self.nodes += u64::from(nodes - fuel);
        self.is_finished()
    }

    fn is_finished(&self) -> bool {
        // A result found through forced blocks beyond the depth may yet give way to a quicker one.
        let is_settled = |best: &Finding| WIN - best.value.abs() <= self.depth as i32 + 1;
        self.ranking.is_empty()
            || self.depth >= self.plan.depth
            || self.best.as_ref().is_some_and(is_settled)
    }

    fn finish_round(&mut self) {
        self.depth += 1;
        self.best = self.leader.take();
        for (ranked, value) in self.ranking.iter_mut().zip(self.values.take()) {
            ranked.1 = value;
        }
        let best = self.best.as_ref().map(|best| best.column);
        let is_exact = self.depth <= self.plan.ranked_depth;
        // Upper bounds say little of the order, except that a column loses.
        insertion_sort(&mut self.ranking, |&(column, value)| match value {
            _ if Some(column) == best => -INFINITY,
            _ if is_exact || value < -MAX_GUESS => -value,
            _ => 0,
        });
    }

    pub fn decision(&self) -> Result<Decision, PlayerError> {
        // An unfinished round counts once a column has beaten the old best, and does not lose.
        let challenger = self
            .leader
            .as_ref()
            .filter(|leader| leader.column != self.ranking[0].0 && leader.value >= -MAX_GUESS);
        let best = challenger.or(self.best.as_ref());
        let ranked = self.ranking.iter().map(|&(column, _)| column);
        let columns = best.map(|best| best.column).into_iter().chain(ranked);
        let decision = Decision::ranked(columns.chain(self.legal.iter()))?
            .with_depth(self.depth)
            .with_nodes(self.nodes);
        Ok(match best {
            Some(best) => decision
                .with_evaluation(self.evaluation(best.value))
                .with_line(best.line.iter().copied()),
            None => decision,
        })
    }

    fn evaluation(&self, value: i32) -> Evaluation {
        let plies = (WIN - value.abs()) as usize;
        // Among three or more, a result rests on a guess at what the others want.
        if !self.is_duel && plies > 1 {
            Evaluation::Estimate(value)
        } else if value > MAX_GUESS {
            Evaluation::Proven(Outlook::Win(plies.div_ceil(2)))
        } else if value < -MAX_GUESS {
            Evaluation::Proven(Outlook::Loss(plies / 2))
        } else if self.depth >= self.empty_cells {
            Evaluation::Proven(Outlook::Draw)
        } else {
            Evaluation::Estimate(value)
        }
    }
}

/// A stable sort, which `core` lacks.
fn insertion_sort<T>(items: &mut [T], key: impl Fn(&T) -> i32) {
    for next in 1..items.len() {
        let place = items[..next].partition_point(|item| key(item) <= key(&items[next]));
        items[place..=next].rotate_right(1);
    }
}
