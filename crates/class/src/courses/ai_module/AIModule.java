/** What a student's player extends, for work that is handed in without the course's classes. */
public abstract class AIModule {
    public volatile int chosenMove = -1;
    public volatile boolean terminate = true;

    public abstract void getNextMove(GameStateModule game);
}
