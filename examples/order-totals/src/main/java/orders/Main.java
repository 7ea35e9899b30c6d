package orders;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Logger;

/** Sums a file of orders by month. */
public class Main {
    private static final Logger LOG = Logger.getLogger("orders");

    public static void main(String[] args) throws IOException {
        boolean toFile = args.length == 3 && args[1].equals("--out");
        if (args.length != 1 && !toFile) {
            System.err.print(usage());
            System.exit(2);
        }
        List<String> lines = Files.readAllLines(Path.of(args[0]));
        LOG.info("Read " + lines.size() + " lines");
        Totals totals = new Totals();
        for (int index = 0; index < lines.size(); index++) {
            try {
                totals.add(Order.parse(lines.get(index)));
            } catch (IllegalArgumentException problem) {
                System.err.println(args[0] + ":" + (index + 1) + ": " + problem.getMessage());
                System.exit(1);
            }
        }
        if (toFile) {
            Files.write(Path.of(args[2]), totals.lines());
        } else {
            totals.lines().forEach(System.out::println);
        }
    }

    static String usage() throws IOException {
        try (InputStream text = Main.class.getResourceAsStream("/usage.txt")) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
