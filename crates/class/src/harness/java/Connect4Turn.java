import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names that a `call` may use beside the student's own. */
public abstract class Connect4Turn implements UnaryOperator<String> {
    interface Move<G> {
        void play(G game, int column, int player);
    }

    int player, rows, columns, connect;
    int[] moves, legal;
    double seconds;
    private int[] cells;

    abstract int call() throws Throwable;

    public String apply(String request) {
        cells = numbers(request, "grid");
        columns = request.split("]", 2)[0].replaceAll(".*\\[", "").split(",").length;
        rows = cells.length / columns;
        player = numbers(request, "player")[0];
        connect = numbers(request, "connect")[0];
        moves = Arrays.stream(numbers(request, "moves")).map(number -> number - 1).toArray();
        legal = Arrays.stream(numbers(request, "legal")).map(number -> number - 1).toArray();
        seconds = numbers(request, "time_ms")[0] / 1000.0;
        try {
            int column = call();
            if (column < 0 || column >= columns) {
                return "illegal it chose " + column + ", but the columns are 0 to " + (columns - 1);
            }
            String full = "illegal it chose " + column + ", and that column (counted from 0) is full";
            return cells[column] == 0 ? String.valueOf(column + 1) : full;
        } catch (Throwable error) {
            Arrays.stream(error.getStackTrace())
                    .takeWhile(frame -> !frame.getClassName().matches(".*Connect4(Call|Deadline).*"))
                    .limit(8)
                    .forEach(frame -> System.err.println("  at " + frame));
            return "error it threw " + error;
        }
    }

    int[][] board() {
        return board(0, 1, 2);
    }

    int[][] board(int empty, int first, int second) {
        return (int[][]) table(new int[] {empty, first, second});
    }

    char[][] board(char empty, char first, char second) {
        return (char[][]) table(new char[] {empty, first, second});
    }

    @SuppressWarnings("unchecked")
    <T> T[][] board(T... emptyFirstSecond) {
        return (T[][]) table(emptyFirstSecond);
    }

    int[][] own_board(int empty, int own, int other) {
        return player == 1 ? board(empty, own, other) : board(empty, other, own);
    }

    char[][] own_board(char empty, char own, char other) {
        return player == 1 ? board(empty, own, other) : board(empty, other, own);
    }

    <G> G replay(G game, Move<G> move) {
        for (int ply = 0; ply < moves.length; ply++) move.play(game, moves[ply], ply % 2 + 1);
        return game;
    }

    static <R> R[] bottom_first(R[] table) {
        java.util.Collections.reverse(Arrays.asList(table));
        return table;
    }

    @SuppressWarnings("unchecked")
    static <R> R[] by_column(R[] table) {
        int width = Array.getLength(table[0]);
        R[] turned = (R[]) Array.newInstance(table[0].getClass().getComponentType(), width, table.length);
        for (int row = 0; row < table.length; row++) {
            for (int at = 0; at < width; at++) Array.set(turned[at], row, Array.get(table[row], at));
        }
        return turned;
    }

    private Object table(Object marks) {
        Object[] table = (Object[]) Array.newInstance(marks.getClass().getComponentType(), rows, columns);
        for (int cell = 0; cell < cells.length; cell++) {
            Array.set(table[cell / columns], cell % columns, Array.get(marks, cells[cell]));
        }
        return table;
    }

    /** The numbers of one field, however they are nested. */
    private static int[] numbers(String request, String field) {
        Matcher value = Pattern.compile('"' + field + "\":([^\"]*)").matcher(request);
        value.find();
        String[] words = value.group(1).split("\\D+");
        return Arrays.stream(words).filter(word -> !word.isEmpty()).mapToInt(Integer::parseInt).toArray();
    }
}
