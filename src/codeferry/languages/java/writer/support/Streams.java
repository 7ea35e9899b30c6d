final class Streams {
    private static InputStream lastInput;

    private static BufferedReader inputReader;

    /** Throws a checked exception from a place where Java allows no `throws` clause. */
    @SuppressWarnings("unchecked")
    public static <E extends Throwable> RuntimeException undeclared(Throwable error) throws E {
        throw (E) error;
    }

    /** Lets a handler catch an exception that was thrown undeclared. */
    public static void mayFail() throws IOException { }

    public interface Transfer<T> {
        T run() throws Exception;
    }

    public static <T> T unchecked(Transfer<T> transfer) {
        try {
            return transfer.run();
        } catch (Exception error) {
            throw undeclared(error);
        }
    }

    public interface Step {
        void run() throws Exception;
    }

    private static void take(Step step) {
        try {
            step.run();
        } catch (Exception error) {
            throw undeclared(error);
        }
    }

    /** One reader for all who read the standard input, since a reader reads ahead. */
    public static BufferedReader standardInput() {
        if (Support.lastInput != System.in) {
            Support.lastInput = System.in;
            Support.inputReader = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        }
        return Support.inputReader;
    }

    public static String readLine(Reader reader) {
        if (reader instanceof BufferedReader buffered) {
            return unchecked(buffered::readLine);
        }
        StringBuilder line = new StringBuilder();
        int next = read(reader);
        for (; next >= 0 && next != '\n'; next = read(reader)) {
            line.append((char) next);
        }
        return next < 0 && line.isEmpty() ? null : line.toString().replaceFirst("\r$", "");
    }

    public static int read(Reader reader) {
        return unchecked(reader::read);
    }

    public static int read(Reader reader, char[] buffer, int start, int count) {
        return unchecked(() -> reader.read(buffer, start, count));
    }

    public static int read(InputStream input) {
        return unchecked(input::read);
    }

    public static int read(InputStream input, byte[] buffer, int start, int count) {
        return unchecked(() -> input.read(buffer, start, count));
    }

    public static int fill(InputStream input, byte[] buffer) {
        return read(input, buffer, 0, buffer.length);
    }

    public static byte[] readAll(InputStream input) {
        return unchecked(input::readAllBytes);
    }

    public static <T extends Appendable> T write(T writer, String text) {
        unchecked(() -> writer.append(text));
        return writer;
    }

    public static void write(OutputStream output, byte[] bytes, int start, int count) {
        take(() -> output.write(bytes, start, count));
    }

    public static void mark(Reader reader) {
        take(() -> reader.mark(1 << 16));
    }

    public static void reset(Reader reader) {
        take(reader::reset);
    }

    public static void flush(Object stream) {
        if (stream instanceof Flushable flushable) {
            take(flushable::flush);
        }
    }

    /** Does nothing with null. */
    public static void close(Object resource) {
        if (resource instanceof AutoCloseable closeable) {
            take(closeable::close);
        }
    }

    public static OpenOption[] opening(boolean appends) {
        return appends ? new OpenOption[] {StandardOpenOption.CREATE, StandardOpenOption.APPEND} : new OpenOption[0];
    }

    public static MessageDigest digest(String algorithm) {
        return unchecked(() -> MessageDigest.getInstance(algorithm));
    }

    public static MessageDigest updated(MessageDigest digest, byte[] bytes) {
        digest.update(bytes);
        return digest;
    }

    public static PrintStream printer(Object target) {
        if (target instanceof OutputStream output) {
            return output instanceof PrintStream own ? own : new PrintStream(output, true, StandardCharsets.UTF_8);
        }
        OutputStream decoding = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                Support.write((Appendable) target, toString(StandardCharsets.UTF_8));
                reset();
            }
        };
        return new PrintStream(decoding, true, StandardCharsets.UTF_8);
    }
}
