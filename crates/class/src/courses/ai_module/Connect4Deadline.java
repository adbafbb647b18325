import java.util.function.Supplier;

/** Lets a player think until its time is up, and takes the move that it has chosen by then. */
final class Connect4Deadline {
    /** A player that needs less than this has not searched. */
    private static final long GLANCE_NANOS = 20_000_000;
    private static final int MOST_GLANCES = 4;

    /** Each game loads this class anew. */
    private static AIModule player;

    static int lastMoveOf(Supplier<AIModule> kind, Connect4Turn turn) throws Throwable {
        long deadline = System.nanoTime() + (long) (turn.seconds * 1e9);
        int glances = 0;
        if (player == null) {
            player = kind.get();
            // It has missed its first turns, and may answer those from a list.
            glances = Math.min(turn.moves.length / 2, MOST_GLANCES);
        }
        while (true) {
            GameStateModule game = gameOf(turn);
            long start = System.nanoTime();
            think(game, deadline);
            long now = System.nanoTime();
            if (glances-- == 0 || now - start > GLANCE_NANOS || now > deadline) return player.chosenMove;
        }
    }

    private static void think(GameStateModule game, long deadline) throws Throwable {
        Throwable[] thrown = {null};
        Thread thread = new Thread(() -> player.getNextMove(game));
        thread.setUncaughtExceptionHandler((own, error) -> thrown[0] = error);
        player.terminate = false;
        thread.start();
        thread.join(Math.max((deadline - System.nanoTime()) / 1_000_000, 1));
        player.terminate = true;
        // One that does not stop is late, and the host finds out by how much.
        thread.join();
        if (thrown[0] != null && player.chosenMove < 0) throw thrown[0];
    }

    /** The course's own game is used where it was handed in, since a player may cast to it. */
    private static GameStateModule gameOf(Connect4Turn turn) throws ReflectiveOperationException {
        String prefix = Connect4Deadline.class.getName().replace("Connect4Deadline", "");
        GameStateModule game;
        try {
            String name = prefix + "GameState_Opt" + turn.columns + "x" + turn.rows;
            game = (GameStateModule) Class.forName(name).getDeclaredConstructor().newInstance();
        } catch (ClassNotFoundException absent) {
            Class<?> kind;
            try {
                kind = Class.forName(prefix + "GameState_General");
            } catch (ClassNotFoundException alsoAbsent) {
                kind = Class.forName(prefix + "Connect4State");
            }
            var maker = kind.getDeclaredConstructor(int.class, int.class);
            game = (GameStateModule) maker.newInstance(turn.columns, turn.rows);
        }
        for (int column : turn.moves) game.makeMove(column);
        return game;
    }
}
