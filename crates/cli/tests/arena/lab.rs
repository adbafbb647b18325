//! Console programs, marked on their transcripts.

use crate::Desk;

const GAME: &str = r#"#include <iostream>
#include "GameState.h"
int main() {
    int wins[2] = {}, round = 0;
    while (wins[0] < 2 && wins[1] < 2) {
        std::cout << "Game " << ++round << "\n\n";
        int cells[15][15] = {}, heights[7] = {}, side = 0;
        for (bool is_won = false; !is_won;) {
            int column;
            std::cout << "Enter column to place piece:\n";
            if (!(std::cin >> column) || std::cin.eof()) return 0;
            if (column < 0 || column >= boardSize || heights[column] == boardSize) {
                std::cout << "Invalid column!\n";
                continue;
            }
            int x = column + 4, y = heights[column]++ + 4;
            cells[x][y] = side + 1;
            std::cout << "column chosen: " << column << "\n";
            for (int row = 10; row >= 4; row--, std::cout << "\n")
                for (int at = 4; at <= 10; at++) std::cout << "_RY"[cells[at][row]] << " ";
            int steps[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
            for (auto [right, up] : steps) {
                int length = 1;
                for (int way : {1, -1})
                    for (int far = way; cells[x + far * right][y + far * up] == side + 1; far += way) length++;
                is_won |= length >= 4;
            }
            if (!is_won) side ^= 1;
        }
        std::cout << "RY"[side] << " won this round!\n";
        wins[side]++;
    }
    std::cout << "RY"[wins[1] == 2] << " won the match!\n";
}
"#;

#[test]
#[ignore = "needs a C++ compiler and make"]
fn the_mark_is_the_share_of_transcripts_that_match() {
    let desk = Desk::new();
    desk.write("class/right/connectfour.cpp", GAME);
    desk.write("class/right/Makefile", "game: connectfour.o\n\tc++ -o game connectfour.o\n");
    desk.write("class/right/connectfour.o", "stale");
    desk.write("class/right/game", "#!/bin/sh\necho stale");
    desk.write("class/slanted/connectfour.cpp", &GAME.replace("{1, -1}};", "{1, 1}};"));
    desk.write("class/endless/connectfour.cpp", &GAME.replace("return 0;", "continue;"));
    let run = "class class --out out --move-time 1s";
    assert!(desk.run(run, 0).0.contains("The course of 3 submissions is lab"));
    let marks = |desk: &Desk| Vec::from_iter(desk.marks().iter().map(|row| row["mark"].clone()));
    assert_eq!(marks(&desk), ["90.0", "100.0", "90.0"]);
    assert_eq!(Vec::from_iter(desk.marks().iter().map(|row| row["rank"].clone())), ["2", "1", "2"]);
    let page = desk.page("slanted");
    assert!(page.contains("falling diagonals") && page.contains("should be `R won this round!`"));

    desk.write("cases/text.in", "x\r\n3\r\n");
    desk.write("cases/unended.in", "3 4");
    desk.write("cases/own.in", "");
    desk.write("cases/own.out", "Game 1 Enter column to place piece:");
    desk.run(&format!("{run} --course lab --cases cases"), 0);
    assert_eq!(marks(&desk), ["69.2", "92.3", "84.6"]);
    assert!(desk.run("check class/right", 0).0.contains("10 of 10"));
    assert!(desk.run("check class/slanted --course lab", 1).0.contains("should be `R won"));
}
