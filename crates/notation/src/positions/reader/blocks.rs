//! An input of positions that take several lines each, with text between them.

use std::io::Read;

use super::extent::{self, Block};
use super::lines::{Line, Lines, join};
use super::{Caption, Cause, Kind, Parser, Piece, list};

/// How many lines above or below a board can be its caption.
const CAPTION_LINES: usize = 8;

pub struct Blocks {
    block: Block,
    /// The last lines of text since the last block.
    above: Vec<Line>,
    is_first: bool,
}

impl Blocks {
    pub fn new(block: Block) -> Self {
        Self { block, above: Vec::new(), is_first: true }
    }

    /// The piece of the next block, or of a line between blocks, if it has one.
    pub fn read(&mut self, parser: &Parser, lines: &mut Lines<impl Read>) -> Option<Piece> {
        let block = self.block.lines(parser, lines, 0);
        let Some(number) = block.first().map(|line| line.number) else {
            return self.pass_over(parser, lines.remove(0)?);
        };
        lines.skip(block.len());
        let text = join(&block, if self.block == Block::Game { " " } else { "\n" });
        let piece = match self.block {
            Block::Game => list::piece(parser, &Line { number, text, is_cut: false }),
            Block::Brackets if text.lines().map(extent::depth_of).sum::<isize>() > 0 => {
                // What follows is the inside of something, and must not be read by itself.
                lines.close();
                Piece::new(number, text, Kind::Fault(Cause::OpenBrackets))
            }
            _ => Piece::new(number, text.trim_end_matches(';'), Kind::Position),
        };
        Some(Piece { caption: self.caption(parser, lines), ..piece })
    }

    fn pass_over(&mut self, parser: &Parser, line: Line) -> Option<Piece> {
        let is_decoration = list::is_title(parser, &line) || extent::is_drawn(parser, &line);
        let piece = (!line.is_filler()).then(|| match is_decoration && !line.is_cut {
            true => Piece::skipped(&line),
            false => Piece::fault(&line, Cause::OtherForm),
        });
        self.above.drain(..(self.above.len() + 1).saturating_sub(CAPTION_LINES));
        self.above.push(line);
        piece
    }

    /// The text around the block that has just been read. Between two blocks, it may be either's.
    fn caption(&mut self, parser: &Parser, lines: &mut Lines<impl Read>) -> Caption {
        let mut is_binding = std::mem::take(&mut self.is_first);
        let (mut below, may_wait) = (Vec::new(), lines.may_wait);
        // In a pipe, a blank line or a closing bracket asks for the answer.
        while below.len() < CAPTION_LINES
            && (may_wait || self.block == Block::Drawing)
            && let Some(line) =
                lines.peek(below.len()).filter(|it| may_wait || !it.is_blank()).cloned()
        {
            if !self.block.lines(parser, lines, below.len()).is_empty() {
                below.truncate(below.iter().rposition(Line::is_blank).unwrap_or(below.len()));
                is_binding &= below.is_empty();
                break;
            }
            below.push(line);
        }
        let text = self.above.drain(..).chain(below).map(|line| line.text + "\n").collect();
        Caption { text, is_binding }
    }
}
