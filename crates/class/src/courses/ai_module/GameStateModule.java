/** As much of the course's game as a player touches. Row 0 is the bottom. */
public interface GameStateModule {
    int getWidth();

    int getHeight();

    int getHeightAt(int column);

    int getAt(int column, int row);

    int getCoins();

    int getActivePlayer();

    int getWinner();

    boolean isGameOver();

    boolean canMakeMove(int column);

    void makeMove(int column);

    void unMakeMove();

    GameStateModule copy();
}
