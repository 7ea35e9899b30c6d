package codeferry.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** Reads one JSON object a line until the input ends. It leaves System.in and System.out alone. */
public final class Server {
    /** Returns the reply, or null when it has already sent its replies. */
    public interface Handler {
        Object answer(JsonObject request) throws Exception;
    }

    private static final long STACK_BYTES = 256L << 20;
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);

    private Server() {}

    /** Serves on a deep stack, which compilers and tree walks need. */
    public static void serve(Handler handler) {
        new Thread(null, () -> answerAll(handler), "server", STACK_BYTES).start();
    }

    public static void send(Object reply) {
        sendLine(Json.write(reply));
    }

    private static void answerAll(Handler handler) {
        var input = new InputStreamReader(new FileInputStream(FileDescriptor.in), UTF_8);
        try (var lines = new BufferedReader(input, 1 << 16)) {
            for (String line; (line = lines.readLine()) != null; ) {
                answer(handler, line);
            }
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private static void answer(Handler handler, String line) {
        try {
            Object reply = handler.answer((JsonObject) JsonParser.parse(line));
            if (reply != null) {
                send(reply);
            }
        } catch (Exception | Error fault) {
            var trace = new StringWriter();
            fault.printStackTrace(new PrintWriter(trace));
            sendLine("!" + Json.write(trace.toString()));
        }
    }

    private static synchronized void sendLine(String line) {
        try {
            OUT.write((line + "\n").getBytes(UTF_8));
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }
}
