package codeferry.prelude;

import java.math.BigInteger;

final class Bounds {
    static BigInteger withSign(int sign, BigInteger size) {
        if (sign < -1 || sign > 1 || sign == 0 && size.signum() != 0) {
            throw new NumberFormatException("signum-magnitude mismatch");
        }
        return sign < 0 ? size.negate() : size;
    }

    static int checkIndex(int index, int length) {
        return within(index >= 0 && index < length, index, "Index " + index, length);
    }

    static int checkFromToIndex(int start, int stop, int length) {
        boolean fits = start >= 0 && start <= stop && stop <= length;
        return within(fits, start, "Range [" + start + ", " + stop + ")", length);
    }

    static int checkFromIndexSize(int start, int size, int length) {
        boolean fits = start >= 0 && size >= 0 && (long) start + size <= length;
        return within(fits, start, "Range [" + start + ", " + start + " + " + size + ")", length);
    }

    private static int within(boolean fits, int start, String what, int length) {
        if (!fits) {
            throw new IndexOutOfBoundsException(what + " out of bounds for length " + length);
        }
        return start;
    }
}
