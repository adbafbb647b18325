import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.function.Supplier;

/** Lets a player think until its time is up, and takes the move that it has chosen by then. */
final class Connect4Deadline {
    /** A player that needs less than this has not searched. */
    private static final long GLANCE_NANOS = 20_000_000;
    private static final int MOST_GLANCES = 4;

    /** Each game loads this class anew. */
    private static AIModule player;

    private static boolean hasMoved;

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
            if (glances-- == 0 || now - start > GLANCE_NANOS || now > deadline) break;
        }
        int column = player.chosenMove;
        // A search that finds every move lost often chooses none, and the course then plays on.
        if (hasMoved && Arrays.binarySearch(turn.legal, column) < 0) return turn.legal[0];
        hasMoved = true;
        return column;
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
        String fitted = "GameState_Opt" + turn.columns + "x" + turn.rows;
        for (String name : new String[] {fitted, "GameState_General", "Connect4State"}) {
            Constructor<?>[] makers;
            try {
                makers = Class.forName(prefix + name).getConstructors();
            } catch (ClassNotFoundException absent) {
                continue;
            }
            for (Constructor<?> maker : makers) {
                Object[] size = Arrays.copyOf(new Object[] {turn.columns, turn.rows}, maker.getParameterCount());
                if (size.length != 0 && size.length != 2) continue;
                GameStateModule game = (GameStateModule) maker.newInstance(size);
                if (game.getWidth() != turn.columns || game.getHeight() != turn.rows) continue;
                for (int column : turn.moves) game.makeMove(column);
                return game;
            }
        }
        throw new ClassNotFoundException("no GameState class of its own has this board");
    }
}
