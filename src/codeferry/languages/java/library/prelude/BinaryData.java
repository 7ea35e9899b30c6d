package codeferry.prelude;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Numbers on a stream of bytes, the most significant byte first. */
final class BinaryData {
    static void writeNumber(OutputStream stream, long value, int width) throws IOException {
        for (int place = width - 1; place >= 0; place--) {
            stream.write((int) (value >> 8 * place) & 0xFF);
        }
    }

    static long readNumber(InputStream stream, int width) throws IOException {
        long value = 0;
        for (int place = 0; place < width; place++) {
            int next = stream.read();
            if (next < 0) {
                throw new EOFException();
            }
            value = value << 8 | next;
        }
        return value;
    }

    static byte readByte(InputStream stream) throws IOException { return (byte) readNumber(stream, 1); }
    static int readUnsignedByte(InputStream stream) throws IOException { return (int) readNumber(stream, 1); }
    static short readShort(InputStream stream) throws IOException { return (short) readNumber(stream, 2); }
    static int readInt(InputStream stream) throws IOException { return (int) readNumber(stream, 4); }

    static int readUnsignedShort(InputStream stream) throws IOException { return readChar(stream); }

    static char readChar(InputStream stream) throws IOException { return (char) readNumber(stream, 2); }

    static boolean readBoolean(InputStream stream) throws IOException { return readNumber(stream, 1) != 0; }

    static float readFloat(InputStream stream) throws IOException { return Float.intBitsToFloat(readInt(stream)); }

    static double readDouble(InputStream stream) throws IOException { return Double.longBitsToDouble(readNumber(stream, 8)); }

    static void readFully(InputStream stream, byte[] target, int start, int count) throws IOException {
        if (readUpTo(stream, target, start, count) < count) {
            throw new EOFException();
        }
    }

    static void fill(InputStream stream, byte[] target) throws IOException { readFully(stream, target, 0, target.length); }

    static int readUpTo(InputStream stream, byte[] target, int start, int count) throws IOException {
        java.util.Objects.checkFromIndexSize(start, count, target.length);
        int done = 0;
        for (int more = 0; more >= 0 && done < count; done += Math.max(more, 0)) {
            more = stream.read(target, start + done, count - done);
        }
        return done;
    }

    static void writeUnits(OutputStream stream, String text, int width) throws IOException {
        for (char unit : text.toCharArray()) {
            writeNumber(stream, unit, width);
        }
    }

    /** The length, and then each UTF-16 unit as UTF-8 would write it, with two bytes for zero. */
    static void writeText(OutputStream stream, String text) throws IOException {
        int length = text.chars().map(BinaryData::widthOf).sum();
        if (length > 0xFFFF) {
            throw new IOException("encoded string too long: " + length + " bytes");
        }
        writeNumber(stream, length, 2);
        for (char unit : text.toCharArray()) {
            int width = widthOf(unit);
            int trailing = unit << 2 & 0x3F00 | unit & 0x3F | 0x8080;
            writeNumber(stream, width == 1 ? unit : width == 2 ? 0xC000 | trailing : 0xE00000 | unit << 4 & 0xF0000 | trailing, width);
        }
    }

    static String readText(InputStream stream) throws IOException {
        StringBuilder text = new StringBuilder();
        for (long left = readNumber(stream, 2); left > 0; left--) {
            int lead = readUnsignedByte(stream);
            int unit = lead < 0x80 ? lead : lead < 0xE0 ? lead & 0x1F : lead & 0x0F;
            for (int more = lead < 0x80 ? 0 : lead < 0xE0 ? 1 : 2; more > 0; more--, left--) {
                unit = unit << 6 | readUnsignedByte(stream) & 0x3F;
            }
            text.append((char) unit);
        }
        return text.toString();
    }

    private static int widthOf(int unit) { return unit > 0x7FF ? 3 : unit > 0x7F || unit == 0 ? 2 : 1; }
}
