//! A game as a GIF, with a frame for the empty board and one for each move.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::canvas::Canvas;
use super::palette::{Palette, TRANSPARENT};
use crate::Picture;
use crate::scene::{FRAME, Scene, ring};

const USUAL_CELL: u16 = 64;
/// Times are in hundredths of a second.
const MOVE_TIME: usize = 60;
const END_TIME: u16 = 400;
/// A long game is played faster, to fit this. Even the longest stays above 2, which browsers slow down.
const GAME_TIME: usize = 6000;

impl Picture<'_> {
    pub(super) fn gif(&self) -> Vec<u8> {
        animation(&Scene::of(self), self.cell_or(USUAL_CELL)).expect("it is written to memory")
    }
}

fn animation(scene: &Scene, cell: u16) -> Result<Vec<u8>, EncodingError> {
    let size = scene.pixels(cell);
    let mut board = Canvas::new(size, cell, [0.0; 2]);
    // A GIF has no soft edge against what is behind it, so its corners are square.
    board.fill(FRAME);
    let mut end = board.clone();
    end.draw(scene.shapes());
    board.draw(&scene.board);

    let mut palette = Palette::of(&Vec::from_iter(board.colours().chain(end.colours())));
    let mut gif = Encoder::new(Vec::new(), size[0] as u16, size[1] as u16, &palette.table())?;
    gif.set_repeat(Repeat::Infinite)?;
    let delay = MOVE_TIME.min(GAME_TIME / scene.discs.len().max(1)) as u16;
    if let Some((_, earlier)) = scene.discs.split_last() {
        gif.write_frame(&frame(&[&board], delay, &mut palette))?;
        let mut previous = None;
        for (centre, disc) in earlier {
            board.draw(disc);
            let mut ringed = board.cell(*centre);
            ringed.draw([&ring(*centre)]);
            let unringed = previous.replace(*centre).map(|centre| board.cell(centre));
            let changes: Vec<_> = unringed.iter().chain([&ringed]).collect();
            gif.write_frame(&frame(&changes, delay, &mut palette))?;
        }
    }
    gif.write_frame(&frame(&[&end], END_TIME, &mut palette))?;
    gif.into_inner()
}

/// Lays `changes` over the frame before, which shows through everywhere else.
fn frame(changes: &[&Canvas], delay: u16, palette: &mut Palette) -> Frame<'static> {
    let areas = || changes.iter().map(|change| change.area);
    let (left, top) =
        areas().fold((i32::MAX, i32::MAX), |(x, y), it| (x.min(it.x()), y.min(it.y())));
    let (right, bottom) =
        areas().fold((0, 0), |(x, y), it| (it.right().max(x), it.bottom().max(y)));
    let [width, height] = [right - left, bottom - top].map(|length| length as usize);
    let mut buffer = vec![TRANSPARENT; width * height];
    for change in changes {
        let [x, y] = [change.area.x() - left, change.area.y() - top].map(|it| it as usize);
        let indices = palette.indices(&Vec::from_iter(change.colours()));
        let rows = indices.chunks(change.area.width() as usize);
        for (line, row) in buffer.chunks_mut(width).skip(y).zip(rows) {
            line[x..][..row.len()].copy_from_slice(row);
        }
    }
    Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        delay,
        dispose: DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        buffer: buffer.into(),
        ..Frame::default()
    }
}
