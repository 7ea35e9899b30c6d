package codeferry.driver.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import codeferry.driver.probes.Console;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.CharArrayReader;
import java.io.CharArrayWriter;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.FilterReader;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Scanner;

/** Readers, writers and streams that end in memory or at the console. Looking at one does not move it. */
public final class Streams {
    /** A kind of `Library`, and its one item of state. */
    record Content(String kind, Object state) {}

    /** A class that wraps another stream, and the field that holds it. */
    private record Wrapper(Class<?> type, Class<?> owner, String field) {
        Wrapper(Class<?> type, String field) {
            this(type, type, field);
        }
    }

    private static final List<Wrapper> WRAPPERS = List.of(
            new Wrapper(PrintWriter.class, "out"), new Wrapper(BufferedWriter.class, "out"),
            new Wrapper(OutputStreamWriter.class, Writer.class, "lock"), new Wrapper(FilterOutputStream.class, "out"),
            new Wrapper(BufferedReader.class, "in"), new Wrapper(FilterReader.class, "in"),
            new Wrapper(InputStreamReader.class, Reader.class, "lock"), new Wrapper(FilterInputStream.class, "in"),
            new Wrapper(Scanner.class, "source"), new Wrapper(StreamTokenizer.class, "reader"));

    private Streams() {}

    /** `in`, `out` or `err` for a standard stream and for the library's wrappers around one, or null. */
    public static String console(Object stream) {
        return Console.nameOf(end(stream));
    }

    /** The stream under all of the library's wrappers. It is null under some that have been closed. */
    static Object end(Object stream) {
        if (stream != null && stream.getClass().getModule().isNamed()) {
            for (Wrapper wrapper : WRAPPERS) {
                if (wrapper.type.isInstance(stream)) {
                    return end(Fields.read(stream, wrapper.owner, wrapper.field));
                }
            }
        }
        return stream;
    }

    /** Null for anything but an open stream that ends in memory. */
    static Content content(Object stream) {
        Object end = end(stream);
        if (end == null || !end.getClass().getModule().isNamed() || !isInMemory(end)) {
            return null;
        }
        var before = new Memento(stream, reached -> false);
        try {
            return end instanceof Flushable ? written(stream, end) : unread(stream);
        } catch (IOException closed) {
            return null;
        } finally {
            before.restore();
        }
    }

    static Object standard(String name, Class<?> wanted) {
        return adapted(name.equals("in") ? Console.IN : name.equals("out") ? Console.OUT : Console.ERR, wanted);
    }

    static Object textWriter(String text, Class<?> wanted) {
        if (OutputStream.class.isAssignableFrom(wanted) || wanted == OutputStreamWriter.class) {
            return bytesWriter(text.getBytes(UTF_8));
        }
        return wanted == CharArrayWriter.class ? new CharArrayWriter().append(text) : new StringWriter().append(text);
    }

    static Object textReader(String text, Class<?> wanted) {
        boolean bytes = InputStream.class.isAssignableFrom(wanted) || wanted == InputStreamReader.class;
        return bytes ? new ByteArrayInputStream(text.getBytes(UTF_8)) : new StringReader(text);
    }

    static ByteArrayOutputStream bytesWriter(byte[] bytes) {
        var stream = new ByteArrayOutputStream();
        stream.writeBytes(bytes);
        return stream;
    }

    /** The stream inside whatever wrapper a declaration asks for. Anything else comes back as it is. */
    static Object adapted(Object stream, Class<?> wanted) {
        if (wanted.isInstance(stream)) {
            return stream;
        } else if (stream instanceof OutputStream bytes) {
            return wanted == PrintStream.class ? new PrintStream(bytes, true, UTF_8)
                    : adapted(new OutputStreamWriter(bytes, UTF_8), wanted);
        } else if (stream instanceof InputStream bytes) {
            return wanted == BufferedInputStream.class ? new BufferedInputStream(bytes)
                    : adapted(new InputStreamReader(bytes, UTF_8), wanted);
        } else if (stream instanceof Writer text) {
            return wanted == BufferedWriter.class ? new BufferedWriter(text) : new PrintWriter(text);
        } else if (stream instanceof Reader text) {
            return wanted == Scanner.class ? new Scanner(text)
                    : wanted == StreamTokenizer.class ? new StreamTokenizer(text) : new BufferedReader(text);
        }
        return stream;
    }

    private static boolean isInMemory(Object end) {
        return end instanceof StringWriter || end instanceof CharArrayWriter || end instanceof ByteArrayOutputStream
                || end instanceof StringReader || end instanceof CharArrayReader || end instanceof ByteArrayInputStream;
    }

    private static Content written(Object stream, Object end) throws IOException {
        ((Flushable) stream).flush();
        if (!(end instanceof ByteArrayOutputStream bytes)) {
            return new Content("text_writer", end.toString());
        }
        return stream instanceof Appendable
                ? new Content("text_writer", bytes.toString(UTF_8))
                : new Content("bytes_writer", bytes.toByteArray());
    }

    private static Content unread(Object stream) throws IOException {
        if (stream instanceof InputStream bytes) {
            return new Content("bytes_reader", bytes.readAllBytes());
        } else if (stream instanceof Reader reader) {
            var text = new StringWriter();
            reader.transferTo(text);
            return new Content("text_reader", text.toString());
        }
        return null;
    }
}
