use std::fmt;

/// An idea of the game. It names a reason, the way that a game ended, or a puzzle's theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    MissedWin,
    MissedBlock,
    UnderThreat,
    Fork,
    Stack,
    ForcingRun,
    Zugzwang,
    /// A stack that cannot be played yet, and wins once its column is filled up to it.
    HighStack,
    /// A win within a few moves, not all of which threaten something at once.
    Trap,
    /// A fork, a stack or a forcing run that was passed over.
    MissedAttack,
    /// A zugzwang, a high stack or a trap that was passed over.
    MissedTrap,
    /// A disc just beneath the mover's own threat, which is then blocked.
    SpoiledThreat,
    /// The opponent gets a threat beneath one of the mover's.
    Undercut,
    OddThreat,
    EvenThreat,
    /// A threat that a better move would have got by force.
    MissedThreat,
    /// A line of the opponent's that a better move would have blocked.
    OpenLine,
    /// A line of the mover's that the opponent can now block.
    BlockedLine,
    Deep,
}

impl Kind {
    pub const ALL: [Self; 19] = [
        Self::MissedWin,
        Self::MissedBlock,
        Self::UnderThreat,
        Self::Fork,
        Self::Stack,
        Self::ForcingRun,
        Self::Zugzwang,
        Self::HighStack,
        Self::Trap,
        Self::MissedAttack,
        Self::MissedTrap,
        Self::SpoiledThreat,
        Self::Undercut,
        Self::OddThreat,
        Self::EvenThreat,
        Self::MissedThreat,
        Self::OpenLine,
        Self::BlockedLine,
        Self::Deep,
    ];

    /// Its name in JSON and on the command line.
    pub fn word(self) -> &'static str {
        match self {
            Self::MissedWin => "missed-win",
            Self::MissedBlock => "missed-block",
            Self::UnderThreat => "under-threat",
            Self::Fork => "fork",
            Self::Stack => "stack",
            Self::ForcingRun => "forcing-run",
            Self::Zugzwang => "zugzwang",
            Self::HighStack => "high-stack",
            Self::Trap => "trap",
            Self::MissedAttack => "missed-attack",
            Self::MissedTrap => "missed-trap",
            Self::SpoiledThreat => "spoiled-threat",
            Self::Undercut => "undercut",
            Self::OddThreat => "odd-threat",
            Self::EvenThreat => "even-threat",
            Self::MissedThreat => "missed-threat",
            Self::OpenLine => "open-line",
            Self::BlockedLine => "blocked-line",
            Self::Deep => "deep",
        }
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.word() == word)
    }

    /// What a move with this reason does, for a table or a heading.
    pub fn label(self) -> &'static str {
        match self {
            Self::MissedWin => "misses a win",
            Self::MissedBlock => "misses a block",
            Self::UnderThreat => "plays beneath a threat",
            Self::Fork => "allows a fork",
            Self::Stack | Self::HighStack => "allows a stack",
            Self::ForcingRun => "allows a forcing run",
            Self::Zugzwang => "allows zugzwang",
            Self::Trap => "allows a trap",
            Self::MissedAttack => "misses a forced win",
            Self::MissedTrap => "misses a trap",
            Self::SpoiledThreat => "spoils a threat",
            Self::Undercut => "lets a threat be undercut",
            Self::OddThreat => "allows an odd threat",
            Self::EvenThreat => "allows an even threat",
            Self::MissedThreat => "misses a threat",
            Self::OpenLine => "leaves a line open",
            Self::BlockedLine => "lets a line be blocked",
            Self::Deep => "has no short reason",
        }
    }

    /// What is made or allowed, for a sentence.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Fork => "a fork",
            Self::Stack | Self::HighStack => "a stack",
            Self::ForcingRun => "a forcing run",
            Self::Zugzwang => "zugzwang",
            Self::Trap => "a trap",
            _ => "a win",
        }
    }

    /// Whether the reason is a chance that was passed over, so that its line replaces the move.
    pub fn is_missed_chance(self) -> bool {
        matches!(self, Self::MissedWin | Self::MissedAttack | Self::MissedTrap | Self::MissedThreat)
    }

    /// Whether the reason is a win that the board alone proves, without the solver.
    pub fn is_short(self) -> bool {
        self <= Self::MissedAttack
    }

    /// Whether the reason's cells are a whole line, and not threats.
    pub(crate) fn is_about_a_line(self) -> bool {
        matches!(self, Self::OpenLine | Self::BlockedLine)
    }

    pub(crate) fn loses_at_once(self) -> bool {
        matches!(self, Self::MissedBlock | Self::UnderThreat)
    }

    /// Whether every move of the winner threatens to win.
    pub(crate) fn is_forcing(self) -> bool {
        matches!(self, Self::Fork | Self::Stack | Self::ForcingRun)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}
