import java.io.BufferedReader;
import java.io.File;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.UnaryOperator;

/** Answers the host's requests with `Connect4Call`, which the host has written. */
public final class Connect4Harness {
    @SuppressWarnings("unchecked")
    public static void main(String[] arguments) throws Exception {
        PrintStream replies = System.out;
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        String[] places = System.getProperty("java.class.path").split(File.pathSeparator);
        URL[] path = new URL[places.length];
        for (int at = 0; at < path.length; at++) path[at] = new File(places[at]).toURI().toURL();

        String name = Connect4Harness.class.getName().replace("Harness", "Call");
        UnaryOperator<String> game = null;
        replies.println("@connect4 ready");
        for (String line; (line = requests.readLine()) != null; ) {
            boolean isNewGame = line.startsWith("{\"lone\"");
            if (isNewGame) {
                // A loader of its own gives each game fresh static fields.
                ClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
                game = (UnaryOperator<String>) loader.loadClass(name).getConstructor().newInstance();
            }
            replies.println("@connect4 " + (isNewGame ? "ready" : game.apply(line).replace('\n', ' ')));
        }
        System.exit(0);
    }
}
