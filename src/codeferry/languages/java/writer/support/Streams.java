final class Streams {
    private static InputStream lastInput;

    private static BufferedReader inputReader;

    /** An `IOException` that need not be declared. */
    public static class IoException extends RuntimeException {
        public IoException() { }

        public IoException(String message) {
            super(message);
        }

        public IoException(String message, Throwable cause) {
            super(message, cause);
        }
    }

    public static class NoFileException extends IoException {
        public NoFileException(String message) {
            super(message);
        }
    }

    public static class EndOfFileException extends IoException {
        public EndOfFileException() { }

        public EndOfFileException(String message) {
            super(message);
        }
    }

    public interface Transfer<T> {
        T run() throws Exception;
    }

    public static <T> T unchecked(Transfer<T> transfer) {
        try {
            return transfer.run();
        } catch (RuntimeException error) {
            throw error;
        } catch (NoSuchFileException error) {
            throw new NoFileException(error.getMessage());
        } catch (Exception error) {
            throw new IoException(error.getMessage(), error);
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

    public static void flush(Object stream) {
        if (stream instanceof Flushable flushable) {
            unchecked(() -> {
                flushable.flush();
                return null;
            });
        }
    }

    /** Does nothing with null. */
    public static void close(Object resource) {
        if (resource instanceof AutoCloseable closeable) {
            unchecked(() -> {
                closeable.close();
                return null;
            });
        }
    }

    public static byte[] readFile(Path file) {
        return unchecked(() -> Files.readAllBytes(file));
    }

    public static Path writeFile(Path file, byte[] content, boolean appends) {
        return unchecked(() -> {
            try (OutputStream output = new java.io.FileOutputStream(file.toFile(), appends)) {
                output.write(content);
            }
            return file;
        });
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
