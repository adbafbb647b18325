import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Supplier;

/** Lets a player think until its time is up, and takes the move that it has chosen by then. */
final class Connect4Deadline {
    /** A player that needs less than this has not searched. */
    private static final long GLANCE_NANOS = 20_000_000;
    private static final int MOST_GLANCES = 4;
    private static final long SLOWEST_STOP_NANOS = 100_000_000;

    /** Each game loads this class anew. */
    private static AIModule player;

    private static boolean hasMoved;

    static int lastMoveOf(Supplier<AIModule> kind, Connect4Turn turn) throws Throwable {
        long deadline = System.nanoTime() + (long) (turn.seconds * 1e9);
        int glances = 0;
        if (player == null) {
            player = kind.get();
            // It has missed its first turns, and may count them or answer them from a list.
            if (canBeStopped()) catchUp(turn);
            else glances = Math.min(turn.moves.length / 2, MOST_GLANCES);
        }
        while (true) {
            GameStateModule game = gameOf(turn, turn.moves.length);
            long start = System.nanoTime();
            player.terminate = false;
            Throwable thrown = think(game, deadline);
            if (thrown != null && player.chosenMove < 0) throw thrown;
            long now = System.nanoTime();
            if (glances-- == 0 || now - start > GLANCE_NANOS || now > deadline) break;
        }
        int column = player.chosenMove;
        // A search that finds every move lost often chooses none, and the course then plays on.
        if (hasMoved && Arrays.binarySearch(turn.legal, column) < 0) return turn.legal[0];
        hasMoved = true;
        return column;
    }

    /**
     * Gives it each turn that it has missed, with no time left and with the game's move as its
     * choice. A player that keeps a board of its own then has the right one.
     */
    private static void catchUp(Connect4Turn turn) throws Exception {
        int initial = player.chosenMove;
        for (int ply = turn.moves.length % 2; ply < turn.moves.length; ply += 2) {
            GameStateModule game = gameOf(turn, ply);
            player.chosenMove = turn.moves[ply];
            player.terminate = true;
            long deadline = System.nanoTime() + SLOWEST_STOP_NANOS;
            think(game, deadline);
            if (System.nanoTime() > deadline) break;
        }
        player.chosenMove = initial;
    }

    /** Whether its class names `terminate`. Any other would search each missed turn in full. */
    private static boolean canBeStopped() throws IOException {
        String file = "/" + player.getClass().getName().replace('.', '/') + ".class";
        try (InputStream code = player.getClass().getResourceAsStream(file)) {
            return new String(code.readAllBytes(), StandardCharsets.ISO_8859_1).contains("terminate");
        }
    }

    /** Gives what the player threw, or null. */
    private static Throwable think(GameStateModule game, long deadline) throws InterruptedException {
        Throwable[] thrown = {null};
        Thread thread = new Thread(() -> player.getNextMove(game));
        thread.setUncaughtExceptionHandler((own, error) -> thrown[0] = error);
        thread.start();
        thread.join(Math.max((deadline - System.nanoTime()) / 1_000_000, 1));
        player.terminate = true;
        // One that does not stop is late, and the host finds out by how much.
        thread.join();
        return thrown[0];
    }

    /** The course's own game is used where it was handed in, since a player may cast to it. */
    private static GameStateModule gameOf(Connect4Turn turn, int plies) throws ReflectiveOperationException {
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
                for (int ply = 0; ply < plies; ply++) game.makeMove(turn.moves[ply]);
                return game;
            }
        }
        throw new ClassNotFoundException("no GameState class of its own has this board");
    }
}
