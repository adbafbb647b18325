// Answers the host's requests with a `call`. The student's file is included after this one, so
// its macros change nothing here.
#include <algorithm>
#include <cstdio>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include <fcntl.h>
#include <unistd.h>

namespace connect4_harness {

// A board that passes for an array of rows, a pointer to rows or a vector of them.
template <class Cell> struct Table {
    template <std::size_t Width> using Row = Cell[Width];

    std::vector<std::vector<Cell>> lines;
    std::vector<Cell> cells = {};
    std::vector<Cell *> starts = {};

    operator std::vector<std::vector<Cell>> &() { return lines; }

    operator Cell **() {
        for (auto &line : lines) starts.push_back(line.data());
        return starts.data();
    }

    template <std::size_t Width> operator Row<Width> *() {
        if (Width != lines[0].size()) throw std::length_error("its array is of another width");
        for (auto &line : lines) cells.insert(cells.end(), line.begin(), line.end());
        return reinterpret_cast<Row<Width> *>(cells.data());
    }
};

// The names that a `call` may use beside the student's own.
struct Turn {
    int player, rows, columns, connect;
    std::vector<int> moves, legal, grid;
    double seconds;

    template <class Cell = int> Table<Cell> board(Cell empty = 0, Cell first = 1, Cell second = 2) {
        Table<Cell> table{std::vector<std::vector<Cell>>(rows)};
        for (int cell = 0; cell < rows * columns; cell++) {
            table.lines[cell / columns].push_back(grid[cell] == 1 ? first : grid[cell] ? second : empty);
        }
        return table;
    }

    template <class Cell> Table<Cell> own_board(Cell empty, Cell own, Cell other) {
        return player == 1 ? board(empty, own, other) : board(empty, other, own);
    }

    template <class Game, class Play> Game &replay(Game &&game, Play play) {
        for (std::size_t ply = 0; ply < moves.size(); ply++) play(game, moves[ply], ply % 2 + 1);
        return game;
    }

    template <class Cell> static Table<Cell> bottom_first(Table<Cell> table) {
        std::reverse(table.lines.begin(), table.lines.end());
        return table;
    }

    template <class Cell> static Table<Cell> by_column(Table<Cell> table) {
        Table<Cell> turned{std::vector<std::vector<Cell>>(table.lines[0].size())};
        for (auto &line : table.lines) {
            for (std::size_t at = 0; at < line.size(); at++) turned.lines[at].push_back(line[at]);
        }
        return turned;
    }
};

// The numbers of one field, however they are nested, each less `base`.
inline std::vector<int> numbers(const std::string &request, const std::string &field, int base = 0) {
    std::size_t start = request.find('"' + field + '"') + field.size() + 2;
    std::string text = request.substr(start, request.find('"', start) - start);
    std::replace_if(text.begin(), text.end(), [](char own) { return own < '0' || own > '9'; }, ' ');
    std::istringstream words(text);
    std::vector<int> found;
    for (int number; words >> number;) found.push_back(number - base);
    return found;
}

template <class Call> std::string answer(const std::string &request) {
    Call turn;
    turn.grid = numbers(request, "grid");
    turn.columns = numbers(request.substr(0, request.find(']')), "grid").size();
    turn.rows = turn.grid.size() / turn.columns;
    turn.player = numbers(request, "player")[0];
    turn.connect = numbers(request, "connect")[0];
    turn.moves = numbers(request, "moves", 1);
    turn.legal = numbers(request, "legal", 1);
    turn.seconds = numbers(request, "time_ms")[0] / 1000.0;
    int column = turn.call();
    if (std::count(turn.legal.begin(), turn.legal.end(), column)) return std::to_string(column + 1);
    return "illegal it returned " + std::to_string(column) + ", which is no open column (counted from 0)";
}

template <class Call> int serve() {
    // The protocol gets pipes of its own, so that the student's code may print and read.
    FILE *requests = fdopen(dup(0), "r"), *replies = fdopen(dup(1), "w");
#ifdef _WIN32
    const char *nowhere = "NUL";
#else
    const char *nowhere = "/dev/null";
#endif
    for (int stream : {0, 1}) dup2(open(nowhere, O_RDWR), stream);
    std::vector<char> line(1 << 16);
    for (std::string reply = "ready";;) {
        std::fprintf(replies, "@connect4 %s\n", reply.c_str());
        std::fflush(replies);
        if (!std::fgets(line.data(), line.size(), requests)) return 0;
        std::string request = line.data();
        reply = request.rfind("{\"lone\"", 0) == 0 ? "ready" : answer<Call>(request);
    }
}

} // namespace connect4_harness
