// The class that a student's GameState.cpp implements.
#pragma once

#include "globals.h"

class GameState {
    int selectedRow, selectedColumn;
    bool moveValid, gameOver, turn;
    int winner, gameBoard[boardSize][boardSize];

  public:
    GameState();
    int get_selectedRow(), get_selectedColumn(), get_winner(), get_gameBoard(int, int);
    bool get_moveValid(), get_gameOver(), get_turn();
    void set_selectedRow(int), set_selectedColumn(int), set_winner(int);
    void set_gameBoard(int, int, int), set_moveValid(bool), set_gameOver(bool), set_turn(bool);
};
