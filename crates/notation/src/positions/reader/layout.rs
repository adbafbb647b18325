//! Decides from the start of the input how all of it is laid out.

use std::io::Read;

use super::blocks::Blocks;
use super::extent::Block;
use super::table::{self, Table};
use super::{Cause, Lines, Parser, Piece, SAMPLE, list};
use crate::positions::Format;
use crate::positions::text::is_garbled;

pub enum Layout {
    /// A position on each line. The titles are the first one's caption.
    List {
        titles: String,
    },
    Table(Box<Table>),
    Blocks(Blocks),
}

impl Layout {
    /// Takes the titles and the header off `lines`, and tells `parser` what they say. It fails if
    /// the whole input has two readings.
    pub fn of(
        parser: &mut Parser,
        lines: &mut Lines<impl Read>,
        notes: &mut Vec<Piece>,
    ) -> Result<Self, Cause> {
        let mut start = 0;
        let mut block = skip_titles(parser, lines, &mut start)?;
        let is_garbled = |at| lines.peek(at).is_some_and(|line| is_garbled(&line.text));
        if (0..start).any(is_garbled) && lines.peek(start).is_none() {
            return Err(Cause::NotUnicode);
        }
        let header = table::header_above(parser, lines, start).filter(|_| block.is_none());
        if header.is_none() && lines.may_wait {
            // In a file, text that looks like moves may stand above a drawing.
            let mut ahead = (start..start + SAMPLE).map(|at| Block::starting_at(parser, lines, at));
            block = block.or(ahead.find_map(|it| it.ok()?.filter(|&it| it != Block::Brackets)));
        }
        if let Some(block) = block {
            parser.format = parser.format.or((block == Block::Drawing).then_some(Format::Board));
            return Ok(Self::Blocks(Blocks::new(block)));
        }
        let table = Table::of(parser, lines, header, start)?;
        let mut titles = String::new();
        for line in (0..header.unwrap_or(start)).filter_map(|_| lines.remove(0)) {
            notes.extend((!line.is_filler()).then(|| Piece::skipped(&line)));
            titles += &(line.text + "\n");
        }
        let Some(mut table) = table else { return Ok(Self::List { titles }) };
        notes.extend(table.begin(parser, lines));
        Ok(Self::Table(Box::new(table)))
    }

    /// Takes one line, row or block off `lines`, and gives its piece if it has one.
    pub fn read(&mut self, parser: &Parser, lines: &mut Lines<impl Read>) -> Option<Piece> {
        match self {
            Self::List { titles } => {
                let mut piece = list::piece(parser, &lines.remove(0).filter(|it| !it.is_filler())?);
                piece.caption.text.insert_str(0, &std::mem::take(titles));
                Some(piece)
            }
            Self::Table(table) => table.read(parser, lines),
            Self::Blocks(blocks) => blocks.read(parser, lines),
        }
    }
}

/// Moves `at` on to the first line that is a position or a row, or up to a block, which it gives.
fn skip_titles(
    parser: &Parser,
    lines: &mut Lines<impl Read>,
    at: &mut usize,
) -> Result<Option<Block>, Cause> {
    let mut titles = 0;
    while let Some(line) = lines.peek(*at).cloned().filter(|line| !line.is_cut) {
        let is_title = || list::is_title(parser, &line) && !table::is_row(parser, &line);
        if line.is_filler() && *at >= 2 * SAMPLE {
            lines.remove(*at);
        } else if is_garbled(&line.text)
            && line.text.contains(|c: char| c.is_control() && c != '\t')
        {
            return Err(Cause::NotUnicode);
        } else if let Some(block) = Block::starting_at(parser, lines, *at)? {
            return Ok(Some(block));
        } else if table::is_header(parser, &line) {
            *at += 1;
            break;
        } else if line.is_filler() || titles < SAMPLE && is_title() {
            (titles, *at) = (titles + usize::from(!line.is_filler()), *at + 1);
        } else {
            break;
        }
    }
    Ok(None)
}
