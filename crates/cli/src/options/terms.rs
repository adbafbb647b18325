use connect4_engine::TimeControl;

#[derive(Clone, Debug, clap::Args)]
pub struct MatchTerms {
    /// Each player's time for a game, and what a move adds, such as 5m+3s. Whoever runs out loses
    #[arg(long, value_name = "TIME[+INCREMENT]")]
    pub clock: Option<TimeControl>,
    /// One player places the first N discs, of both colours; the other then chooses a colour
    #[arg(long, value_name = "N")]
    pub swap: Option<usize>,
}
