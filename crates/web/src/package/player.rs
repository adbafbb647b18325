//! The calls of the class `Player`.

use connect4_engine::notation::Parser;
use connect4_engine::spec::PlayerSpec;
use connect4_engine::{Budget, Host, MoveError, Player, Rules};

use super::position::{Position, rules_of};
use super::{Call, Code, Fault, Kept, made};
use crate::position::WireRules;
use crate::wire;

wire! {
    /// Asks for the player to be made, and gives its name.
    pub struct PlayerSettings {
        spec: String,
        rules: WireRules,
    }

    pub struct Choose {
        position: Position,
        seed: u64,
        /// Counts the calls of `newGame`, so that the same seed also starts afresh.
        game: u64,
    }
}

pub struct KeptPlayer {
    player: Box<dyn Player + Send>,
    rules: Rules,
    game: Option<u64>,
}

impl Call for PlayerSettings {
    type Answer = String;

    fn answer(self, kept: &mut Kept, _: &dyn Host) -> Result<String, Fault> {
        let spec: PlayerSpec = self.spec.parse().map_err(Code::Player.fault())?;
        if kept.player.is_none() {
            let rules = rules_of(self.rules)?;
            let player = spec.build(rules).map_err(Code::Player.fault())?;
            kept.player = Some(KeptPlayer { player, rules, game: None });
        }
        Ok(spec.name().to_owned())
    }
}

impl Call for Choose {
    type Answer = usize;

    fn answer(self, kept: &mut Kept, host: &dyn Host) -> Result<usize, Fault> {
        let kept = made(&mut kept.player)?;
        let game = self.position.game(Parser::new(kept.rules))?;
        if game.is_over() {
            return Err(Code::Move.because(MoveError::GameOver(game.ply())));
        }
        if kept.game.replace(self.game) != Some(self.game) {
            kept.player.new_game(self.seed);
        }
        let decision = kept.player.choose(&game, &Budget::new().with_host(host));
        Ok(decision.map_err(Code::Player.fault())?.column().index())
    }
}
