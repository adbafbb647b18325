//! The calls of the class `Player`.

use connect4_engine::notation::Parser;
use connect4_engine::spec::PlayerSpec;
use connect4_engine::{Budget, Host, MoveError, Player};

use super::position::{Position, rules_of};
use super::{Call, Code, Fault, Kept};
use crate::position::WireRules;
use crate::wire;

wire! {
    /// Asks for the player to be made, and gives its name.
    pub struct PlayerSettings {
        spec: String,
        rules: WireRules,
        seed: u64,
        /// Counts the calls of `newGame`, so that the same seed also starts afresh.
        game: u64,
    }

    pub struct Choose {
        player: PlayerSettings,
        position: Position,
    }
}

pub struct KeptPlayer {
    player: Box<dyn Player + Send>,
    game: Option<u64>,
}

impl PlayerSettings {
    fn spec(&self) -> Result<PlayerSpec, Fault> {
        self.spec.parse().map_err(Code::Player.fault())
    }

    fn player<'k>(&self, kept: &'k mut Kept) -> Result<&'k mut dyn Player, Fault> {
        let kept = match &mut kept.player {
            Some(kept) => kept,
            none => {
                let player = self.spec()?.build(rules_of(self.rules)?);
                none.insert(KeptPlayer {
                    player: player.map_err(Code::Player.fault())?,
                    game: None,
                })
            }
        };
        if kept.game.replace(self.game) != Some(self.game) {
            kept.player.new_game(self.seed);
        }
        Ok(kept.player.as_mut())
    }
}

impl Call for PlayerSettings {
    type Answer = String;

    fn answer(self, kept: &mut Kept, _: &dyn Host) -> Result<String, Fault> {
        self.player(kept)?;
        Ok(self.spec()?.name().to_owned())
    }
}

impl Call for Choose {
    type Answer = usize;

    fn answer(self, kept: &mut Kept, host: &dyn Host) -> Result<usize, Fault> {
        let game = self.position.game(Parser::new(rules_of(self.player.rules)?))?;
        if game.is_over() {
            return Err(Code::Move.because(MoveError::GameOver(game.ply())));
        }
        let decision = self.player.player(kept)?.choose(&game, &Budget::new().with_host(host));
        Ok(decision.map_err(Code::Player.fault())?.column().index())
    }
}
