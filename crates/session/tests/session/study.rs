use connect4_session::Study;

use crate::{columns, digits};

fn study(lines: &[&str]) -> Study {
    let lines: Vec<_> = lines.iter().map(|line| columns(line)).collect();
    Study::from_lines(lines.iter().map(Vec::as_slice)).unwrap()
}

fn lines(study: &Study) -> Vec<String> {
    study.lines().iter().map(|line| digits(line)).collect()
}

#[test]
fn another_move_keeps_the_line_that_it_leaves() {
    let mut study = study(&[]);
    let shown = study.play(&columns("4455"), 2, columns("3")[0]).unwrap();
    assert_eq!(lines(&study), ["4455", "443"]);
    assert_eq!(study.variations(&shown), [(2, columns("4455"))]);
    assert_eq!(study.play(&shown, 2, columns("5")[0]).unwrap(), columns("4455"));
}

#[test]
fn removing_a_move_leaves_what_came_before_it_and_every_other_line() {
    let study = study(&["4455", "4456", "443", "1"]);
    assert_eq!(lines(&study.without(&columns("445"))), ["443", "1"]);
    assert_eq!(lines(&study.without(&columns("44"))), ["4", "1"]);
}
