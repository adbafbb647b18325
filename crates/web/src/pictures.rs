//! The board as a file to save, and as emoji.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use connect4_engine::{Host, Seat};
use connect4_picture::{Format, Mark, Picture, Place, emoji};

use crate::position::Position;
use crate::requests::Request;
use crate::view::Disc;
use crate::{Engine, Result, wire};

/// With the size of a board, this bounds the work of a request.
const MOST_MARKS: usize = 1000;

wire! {
    /// Its answer is the file in Base64.
    pub struct Draw {
        position: Position,
        #[cfg_attr(test, ts(type = r#""svg" | "png" | "gif""#))]
        format: String,
        marks: Vec<PictureMark>,
    }

    pub struct PictureMark {
        cell: Disc,
        sign: Sign,
    }

    pub enum Sign {
        Outline,
        Win,
        Step(u16),
        Best,
    }

    pub struct AskEmoji {
        position: Position,
    }
}

impl PictureMark {
    fn placed(&self) -> Result<(Mark, Place)> {
        let Disc { column, row, seat } = self.cell;
        let seat = Seat::from_number(seat).ok_or_else(|| format!("there is no seat {seat}"))?;
        let mark = match self.sign {
            Sign::Outline => Mark::Outline(seat),
            Sign::Win => Mark::Win(Some(seat)),
            Sign::Step(number) => Mark::Step(seat, number.into()),
            Sign::Best => Mark::Best,
        };
        Ok((mark, Place { column, row }))
    }
}

impl Request for Draw {
    type Answer = String;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<String> {
        let format = Format::of_extension(&self.format).ok_or("a picture is svg, png or gif")?;
        if self.marks.len() > MOST_MARKS {
            return Err(format!("a picture has at most {MOST_MARKS} marks").into());
        }
        let marks = self.marks.iter().map(PictureMark::placed).collect::<Result<Vec<_>>>()?;
        let file = Picture::of(&self.position.game()?).with_marks(marks).file(format);
        Ok(BASE64_STANDARD.encode(file))
    }
}

impl Request for AskEmoji {
    type Answer = String;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<String> {
        Ok(emoji(&self.position.game()?))
    }
}
