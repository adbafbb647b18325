// The names that the lab's three source files expect of the course.
#pragma once

#define boardSize 7
#define Empty 0
#define R 1
#define Y -1

class GameState;
void playMove(GameState &);
