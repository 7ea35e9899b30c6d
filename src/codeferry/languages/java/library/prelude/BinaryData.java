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

    static void readFully(InputStream stream, byte[] target) throws IOException {
        for (int index = 0; index < target.length; index++) {
            target[index] = readByte(stream);
        }
    }
}
