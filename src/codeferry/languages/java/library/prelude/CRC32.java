package codeferry.prelude;

import java.util.Objects;

/** The checksum of ZIP and PNG. */
public class CRC32 {
    private static final long[] REMAINDERS = remainders();

    private long inverse = 0xFFFFFFFFL;

    public CRC32() {}

    public void update(int value) {
        inverse = REMAINDERS[(int) ((inverse ^ value) & 0xFF)] ^ inverse >> 8;
    }

    public void update(byte[] bytes) {
        update(bytes, 0, bytes.length);
    }

    public void update(byte[] bytes, int start, int count) {
        Objects.checkFromIndexSize(start, count, bytes.length);
        for (int i = start; i < start + count; i++) {
            update(bytes[i]);
        }
    }

    public long getValue() {
        return inverse ^ 0xFFFFFFFFL;
    }

    public void reset() {
        inverse = 0xFFFFFFFFL;
    }

    private static long[] remainders() {
        long[] table = new long[256];
        for (int value = 0; value < 256; value++) {
            long remainder = value;
            for (int bit = 0; bit < 8; bit++) {
                remainder = remainder >> 1 ^ (remainder & 1) * 0xEDB88320L;
            }
            table[value] = remainder;
        }
        return table;
    }
}
