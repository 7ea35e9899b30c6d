package codeferry.prelude;

import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;

/** A position and a limit within a stretch of an array. */
abstract class Buffer {
    final int offset;
    private final int capacity;
    private int position;
    private int limit;
    private int mark = -1;

    Buffer(int offset, int capacity) {
        this.offset = offset;
        this.capacity = capacity;
        limit = capacity;
    }

    boolean hasArray() { return true; }

    boolean isDirect() { return false; }

    int arrayOffset() { return offset; }

    int capacity() { return capacity; }

    int position() { return position; }

    int limit() { return limit; }

    int remaining() { return limit - position; }

    boolean hasRemaining() { return position < limit; }

    Buffer rewind() {
        mark = -1;
        return position(0);
    }

    Buffer flip() { return limit(position).rewind(); }

    Buffer clear() { return limit(capacity).rewind(); }

    Buffer mark() {
        mark = position;
        return this;
    }

    Buffer reset() {
        if (mark < 0) {
            throw new IllegalStateException();
        }
        return position(mark);
    }

    Buffer position(int position) {
        if (position < 0 || position > limit) {
            throw new IllegalArgumentException("the position " + position + " is out of range");
        }
        this.position = position;
        mark = mark > position ? -1 : mark;
        return this;
    }

    Buffer limit(int limit) {
        if (limit < 0 || limit > capacity) {
            throw new IllegalArgumentException("the limit " + limit + " is out of range");
        }
        this.limit = limit;
        return position(Math.min(position, limit));
    }

    static int checkedCapacity(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException("capacity < 0: (" + capacity + " < 0)");
        }
        return capacity;
    }

    /** Limits the buffer to a stretch. */
    void frame(int start, int count) {
        java.util.Objects.checkFromIndexSize(start, count, capacity);
        limit(start + count).position(start);
    }

    /** The place in the array of some items that must lie within the limit. */
    int place(int index, int count) { return offset + java.util.Objects.checkFromIndexSize(index, count, limit); }

    int toRead(int count) {
        if (count > remaining()) {
            throw new BufferUnderflowException();
        }
        return toWrite(count);
    }

    int toWrite(int count) {
        if (count > remaining()) {
            throw new BufferOverflowException();
        }
        position += count;
        return position - count;
    }
}
