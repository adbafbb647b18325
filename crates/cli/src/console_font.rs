//! Stand-ins for the characters that the font of Windows's classic console lacks, and shows as boxes.

use std::env;

use ratatui::buffer::Buffer;

/// Windows Terminal, which sets this variable, takes such characters from other fonts.
pub fn is_in_use() -> bool {
    cfg!(windows) && env::var_os("WT_SESSION").is_none()
}

pub fn put_stand_ins(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        if let Some(stand_in) = cell.symbol().chars().next().and_then(stand_in) {
            cell.set_char(stand_in);
        }
    }
}

fn stand_in(character: char) -> Option<char> {
    Some(match character {
        '▁' | '▂' => ' ',
        '▃' | '▅' => '▄',
        '▆' | '▇' => '█',
        '★' => '*',
        '◆' => '♦',
        // The spinner's frames.
        '⠋' | '⠙' | '⠹' => '/',
        '⠸' | '⠼' => '-',
        '⠴' | '⠦' | '⠧' => '\\',
        '⠇' | '⠏' => '|',
        _ => return None,
    })
}

#[test]
fn a_disc_is_drawn_in_half_blocks() {
    let mut buffer = Buffer::with_lines(["▂▅▆▅▂", "██★██"]);
    put_stand_ins(&mut buffer);
    assert_eq!(buffer, Buffer::with_lines([" ▄█▄ ", "██*██"]));
}
