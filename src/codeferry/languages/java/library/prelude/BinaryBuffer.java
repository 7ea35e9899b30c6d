package codeferry.prelude;

import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.nio.ByteOrder;

/** Bytes with a position and a limit, read and written as numbers of any width. */
class BinaryBuffer {
    private final byte[] bytes;
    private int position;
    private int limit;
    private ByteOrder order = ByteOrder.BIG_ENDIAN;

    private BinaryBuffer(byte[] bytes) {
        this.bytes = bytes;
        limit = bytes.length;
    }

    static BinaryBuffer allocate(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException("capacity < 0: (" + capacity + " < 0)");
        }
        return new BinaryBuffer(new byte[capacity]);
    }

    static BinaryBuffer wrap(byte[] bytes) { return new BinaryBuffer(bytes); }

    static BinaryBuffer wrap(byte[] bytes, int start, int count) {
        java.util.Objects.checkFromIndexSize(start, count, bytes.length);
        return wrap(bytes).limit(start + count).position(start);
    }

    byte[] array() { return bytes; }
    boolean hasArray() { return true; }
    int arrayOffset() { return 0; }
    int capacity() { return bytes.length; }
    int position() { return position; }
    int limit() { return limit; }
    int remaining() { return limit - position; }
    boolean hasRemaining() { return position < limit; }
    ByteOrder order() { return order; }
    BinaryBuffer rewind() { return position(0); }
    BinaryBuffer flip() { return limit(position).rewind(); }
    BinaryBuffer clear() { return limit(bytes.length).rewind(); }

    BinaryBuffer order(ByteOrder order) {
        this.order = order;
        return this;
    }

    BinaryBuffer position(int position) {
        if (position < 0 || position > limit) {
            throw new IllegalArgumentException("the position " + position + " is out of range");
        }
        this.position = position;
        return this;
    }

    BinaryBuffer limit(int limit) {
        if (limit < 0 || limit > bytes.length) {
            throw new IllegalArgumentException("the limit " + limit + " is out of range");
        }
        this.limit = limit;
        position = Math.min(position, limit);
        return this;
    }

    byte get() { return bytes[toRead(1)]; }
    byte get(int index) { return (byte) load(index, 1); }
    short getShort() { return getShort(toRead(2)); }
    short getShort(int index) { return (short) load(index, 2); }
    int getInt() { return getInt(toRead(4)); }
    int getInt(int index) { return (int) load(index, 4); }
    long getLong() { return getLong(toRead(8)); }
    long getLong(int index) { return load(index, 8); }
    float getFloat() { return Float.intBitsToFloat(getInt()); }
    double getDouble() { return Double.longBitsToDouble(getLong()); }
    BinaryBuffer get(byte[] target) { return get(target, 0, target.length); }

    BinaryBuffer get(byte[] target, int start, int count) {
        java.util.Objects.checkFromIndexSize(start, count, target.length);
        System.arraycopy(bytes, toRead(count), target, start, count);
        return this;
    }

    BinaryBuffer put(byte value) { return put(toWrite(1), value); }
    BinaryBuffer put(int index, byte value) { return store(index, 1, value); }
    BinaryBuffer putShort(short value) { return putShort(toWrite(2), value); }
    BinaryBuffer putShort(int index, short value) { return store(index, 2, value); }
    BinaryBuffer putInt(int value) { return putInt(toWrite(4), value); }
    BinaryBuffer putInt(int index, int value) { return store(index, 4, value); }
    BinaryBuffer putLong(long value) { return putLong(toWrite(8), value); }
    BinaryBuffer putLong(int index, long value) { return store(index, 8, value); }
    BinaryBuffer putFloat(float value) { return putInt(Float.floatToRawIntBits(value)); }
    BinaryBuffer putDouble(double value) { return putLong(Double.doubleToRawLongBits(value)); }
    BinaryBuffer put(byte[] source) { return put(source, 0, source.length); }

    BinaryBuffer put(byte[] source, int start, int count) {
        java.util.Objects.checkFromIndexSize(start, count, source.length);
        System.arraycopy(source, start, bytes, toWrite(count), count);
        return this;
    }

    private int toRead(int count) {
        if (count > remaining()) {
            throw new BufferUnderflowException();
        }
        return toWrite(count);
    }

    private int toWrite(int count) {
        if (count > remaining()) {
            throw new BufferOverflowException();
        }
        position += count;
        return position - count;
    }

    private long load(int index, int width) {
        java.util.Objects.checkFromIndexSize(index, width, limit);
        long value = 0;
        for (int place = 0; place < width; place++) {
            value |= (bytes[index + place] & 0xFFL) << shift(place, width);
        }
        return value;
    }

    private BinaryBuffer store(int index, int width, long value) {
        java.util.Objects.checkFromIndexSize(index, width, limit);
        for (int place = 0; place < width; place++) {
            bytes[index + place] = (byte) (value >> shift(place, width));
        }
        return this;
    }

    private int shift(int place, int width) {
        return 8 * (order == ByteOrder.BIG_ENDIAN ? width - 1 - place : place);
    }
}
