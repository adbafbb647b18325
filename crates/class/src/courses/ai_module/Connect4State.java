/** A game for work that is handed in without one. */
final class Connect4State implements GameStateModule {
    private final int width, height;
    private final int[] cells, heights, moves;
    private int coins, winner;

    public Connect4State(int width, int height) {
        this.width = width;
        this.height = height;
        cells = new int[width * height];
        moves = new int[width * height];
        heights = new int[width];
    }

    public int getWidth() {
        return width;
    }

    public int getHeight() {
        return height;
    }

    public int getHeightAt(int column) {
        return heights[column];
    }

    /** Players look past the edge, where the course's game shows nothing either. */
    public int getAt(int column, int row) {
        boolean isInside = column >= 0 && column < width && row >= 0 && row < height;
        return isInside ? cells[column * height + row] : 0;
    }

    public int getCoins() {
        return coins;
    }

    public int getActivePlayer() {
        return coins % 2 + 1;
    }

    public int getWinner() {
        if (!isGameOver()) throw new IllegalStateException("the game is not over");
        return winner;
    }

    public boolean isGameOver() {
        return winner != 0 || coins == cells.length;
    }

    public boolean canMakeMove(int column) {
        return column >= 0 && column < width && heights[column] < height && winner == 0;
    }

    public void makeMove(int column) {
        if (!canMakeMove(column)) throw new IllegalArgumentException("no move in column " + column);
        int player = getActivePlayer(), row = heights[column]++;
        cells[column * height + row] = player;
        moves[coins++] = column;
        boolean wins = run(column, row, 0, -1) >= 3;
        for (int up = -1; up <= 1; up++) wins |= run(column, row, 1, up) + run(column, row, -1, -up) >= 3;
        winner = wins ? player : 0;
    }

    public void unMakeMove() {
        int column = moves[--coins];
        cells[column * height + --heights[column]] = 0;
        winner = 0;
    }

    public Connect4State copy() {
        Connect4State copy = new Connect4State(width, height);
        System.arraycopy(cells, 0, copy.cells, 0, cells.length);
        System.arraycopy(moves, 0, copy.moves, 0, coins);
        System.arraycopy(heights, 0, copy.heights, 0, width);
        copy.coins = coins;
        copy.winner = winner;
        return copy;
    }

    /** How many like discs follow the one in this cell. */
    private int run(int column, int row, int right, int up) {
        int player = getAt(column, row), length = 0;
        while (getAt(column + (length + 1) * right, row + (length + 1) * up) == player) length++;
        return length;
    }
}
