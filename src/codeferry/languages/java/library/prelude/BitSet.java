package codeferry.prelude;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A set of small natural numbers, as bits in 64-bit words. The last word is never zero. */
public class BitSet {
    private final List<Long> words = new ArrayList<>();
    private int capacity;

    public BitSet() {
        this(64);
    }

    public BitSet(int bits) {
        if (bits < 0) {
            throw new NegativeArraySizeException("nbits < 0: " + bits);
        }
        capacity = Math.floorDiv(bits - 1, 64) + 1;
    }

    public static BitSet valueOf(long[] words) {
        BitSet bits = new BitSet(0);
        for (int place = words.length - 1; place >= 0; place--) {
            bits.store(place, words[place]);
        }
        return bits;
    }

    public static BitSet valueOf(byte[] bytes) {
        BitSet bits = new BitSet();
        for (int index = 0; index < bytes.length * 8; index++) {
            bits.set(index, (bytes[index / 8] >> index % 8 & 1) != 0);
        }
        return bits;
    }

    public byte[] toByteArray() {
        byte[] bytes = new byte[(length() + 7) / 8];
        stream().forEach(index -> bytes[index / 8] |= (byte) (1 << index % 8));
        return bytes;
    }

    public boolean get(int index) {
        return (word(checked(index) / 64) >> index & 1) != 0;
    }

    public BitSet get(int start, int stop) {
        BitSet part = new BitSet();
        range(start, stop).filter(index -> get(index)).forEach(index -> part.set(index - start));
        return part;
    }

    public void set(int index) {
        set(index, true);
    }

    public void set(int index, boolean value) {
        int place = checked(index) / 64;
        store(place, value ? word(place) | 1L << index : word(place) & ~(1L << index));
    }

    public void set(int start, int stop) {
        set(start, stop, true);
    }

    public void set(int start, int stop, boolean value) {
        range(start, stop).forEach(index -> set(index, value));
    }

    public void clear() {
        words.clear();
    }

    public void clear(int index) {
        set(index, false);
    }

    public void clear(int start, int stop) {
        set(start, stop, false);
    }

    public void flip(int index) {
        set(index, !get(index));
    }

    public void flip(int start, int stop) {
        range(start, stop).forEach(index -> flip(index));
    }

    public void and(BitSet other) {
        combine(other, (mine, theirs) -> mine & theirs);
    }

    public void or(BitSet other) {
        combine(other, (mine, theirs) -> mine | theirs);
    }

    public void xor(BitSet other) {
        combine(other, (mine, theirs) -> mine ^ theirs);
    }

    public void andNot(BitSet other) {
        combine(other, (mine, theirs) -> mine & ~theirs);
    }

    public boolean intersects(BitSet other) {
        return IntStream.range(0, other.words.size()).anyMatch(place -> (word(place) & other.word(place)) != 0);
    }

    public boolean isEmpty() {
        return words.isEmpty();
    }

    public int cardinality() {
        return words.stream().mapToInt(Long::bitCount).sum();
    }

    public int length() {
        return isEmpty() ? 0 : 64 * words.size() - Long.numberOfLeadingZeros(word(words.size() - 1));
    }

    public int size() {
        return 64 * capacity;
    }

    public int nextSetBit(int start) {
        return next(start, 0);
    }

    public int nextClearBit(int start) {
        return next(start, -1);
    }

    public int previousSetBit(int start) {
        return previous(Math.min(start, length()), true);
    }

    public int previousClearBit(int start) {
        return previous(start, false);
    }

    public IntStream stream() {
        return IntStream.iterate(nextSetBit(0), index -> index >= 0, index -> nextSetBit(index + 1));
    }

    public long[] toLongArray() {
        return words.stream().mapToLong(word -> word).toArray();
    }

    @Override
    public Object clone() {
        return valueOf(toLongArray());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof BitSet bits && words.equals(bits.words);
    }

    @Override
    public int hashCode() {
        long hash = 1234;
        for (int place = 0; place < words.size(); place++) {
            hash ^= word(place) * (place + 1);
        }
        return Long.hashCode(hash);
    }

    @Override
    public String toString() {
        return stream().mapToObj(String::valueOf).collect(Collectors.joining(", ", "{", "}"));
    }

    private long word(int place) {
        return place < words.size() ? words.get(place) : 0;
    }

    private void store(int place, long word) {
        while (word != 0 && words.size() <= place) {
            words.add(0L);
        }
        if (place < words.size()) {
            words.set(place, word);
        }
        while (!isEmpty() && word(words.size() - 1) == 0) {
            words.remove(words.size() - 1);
        }
        if (words.size() > capacity) {
            capacity = Math.max(2 * capacity, words.size());
        }
    }

    private void combine(BitSet other, LongBinaryOperator operator) {
        for (int place = Math.max(words.size(), other.words.size()) - 1; place >= 0; place--) {
            store(place, operator.applyAsLong(word(place), other.word(place)));
        }
    }

    /** The first bit that differs from those of {@code blank}. */
    private int next(int start, long blank) {
        long wanted = -1L << start;
        for (int place = checked(start) / 64; blank != 0 || place < words.size(); place++) {
            long found = (word(place) ^ blank) & wanted;
            if (found != 0) {
                return 64 * place + Long.numberOfTrailingZeros(found);
            }
            wanted = -1;
        }
        return -1;
    }

    private int previous(int start, boolean value) {
        int index = start;
        while (index != -1 && get(index) != value) {
            index--;
        }
        return index;
    }

    private static IntStream range(int start, int stop) {
        checked(checked(stop) - checked(start));
        return IntStream.range(start, stop);
    }

    private static int checked(int index) {
        if (index < 0) {
            throw new IndexOutOfBoundsException("bitIndex < 0: " + index);
        }
        return index;
    }
}
