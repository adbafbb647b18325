//! What a chat program shows of a link: the Open Graph tags of a position or a room.

use connect4_engine::notation::format_position;
use connect4_engine::{Column, Game, Outcome, RuleNumbers, Rules};
use connect4_picture::{CARD_SIZE, Picture, colour_name};
use maud::html;

use crate::api::{State, Status};

pub struct Preview {
    title: String,
    game: Game,
    /// The link, after the server's address.
    path: String,
}

impl Preview {
    /// `query` is the link's own, which may name a mode and players too.
    pub fn of_position(game: Game, query: &str) -> Self {
        let title = match game.outcome() {
            None => format!("{} to move", colour_name(game.to_move())),
            Some(Outcome::Win(seat)) => format!("{} wins", colour_name(seat)),
            Some(Outcome::Draw) => "A draw".into(),
        };
        Self { title, game, path: format!("?{query}") }
    }

    /// It tells less than the state, which anybody who has the link may read.
    pub fn of_room(state: &State) -> Option<Self> {
        let State { columns, rows, connect, .. } = *state;
        let rules =
            RuleNumbers { columns, rows, connect, seats: state.players.len() }.checked().ok()?;
        let moves = state.moves.iter().filter_map(|&number| Column::from_number(number));
        let names: Vec<_> = state.players.iter().filter_map(|it| it.name.as_deref()).collect();
        let title = match state.status {
            Status::Waiting => format!("Play against {}", names.join(" and ")),
            Status::Playing | Status::Over => names.join(" against "),
        };
        let game = Game::from_moves(rules, moves).ok()?;
        Some(Self { title, game, path: format!("r/{}", state.room) })
    }

    /// The picture's address names the board and not the room, so what is behind it never changes.
    pub fn tags(&self, base_url: &str) -> String {
        let rules = self.game.rules();
        let mut image = format!("{base_url}api/v1/picture.png?pos={}", format_position(&self.game));
        let standard = RuleNumbers::from(Rules::STANDARD).named();
        for (name, number) in
            RuleNumbers::from(rules).named().iter().filter(|it| !standard.contains(it))
        {
            image += &format!("&{name}={number}");
        }
        let properties = [
            ("type", "website".into()),
            ("site_name", "connect4".into()),
            ("title", self.title.clone()),
            ("description", self.description()),
            ("url", format!("{base_url}{}", self.path)),
            ("image", image),
            ("image:type", "image/png".into()),
            ("image:width", CARD_SIZE[0].to_string()),
            ("image:height", CARD_SIZE[1].to_string()),
            ("image:alt", Picture::of(&self.game).description()),
        ];
        let tags = html! {
            @for (name, content) in properties { meta property={ "og:" (name) } content=(content); }
            meta name="twitter:card" content="summary_large_image";
        };
        tags.into_string()
    }

    fn description(&self) -> String {
        let rules = self.game.rules();
        let progress = match self.game.ply() {
            0 => "before the first move".into(),
            ply => format!("after move {ply}"),
        };
        let (connect, columns, rows) = (rules.connect(), rules.columns(), rules.rows());
        format!("Connect {connect} in a row on a board of {columns} by {rows}, {progress}.")
    }
}
