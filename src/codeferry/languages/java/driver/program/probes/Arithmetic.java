package codeferry.driver.probes;

/** Stands in for integer instructions, and notes when unbounded integers would give another result. */
public final class Arithmetic {
    public static boolean overflowed;

    private Arithmetic() {}

    public static int add(int left, int right) {
        return toInt((long) left + right);
    }

    public static int subtract(int left, int right) {
        return toInt((long) left - right);
    }

    public static int multiply(int left, int right) {
        return toInt((long) left * right);
    }

    public static int divide(int left, int right) {
        return toInt((long) left / right);
    }

    public static int negate(int value) {
        return toInt(-(long) value);
    }

    public static int abs(int value) {
        return toInt(Math.abs((long) value));
    }

    public static int shiftLeft(int value, int count) {
        overflowed |= count >>> 5 != 0;
        return toInt((long) value << (count & 31));
    }

    public static int shiftRight(int value, int count) {
        overflowed |= count >>> 5 != 0;
        return value >> count;
    }

    public static int shiftRightUnsigned(int value, int count) {
        overflowed |= count >>> 5 != 0 || value < 0;
        return value >>> count;
    }

    public static long add(long left, long right) {
        long sum = left + right;
        overflowed |= (left < 0) == (right < 0) && (sum < 0) != (left < 0);
        return sum;
    }

    public static long subtract(long left, long right) {
        long difference = left - right;
        overflowed |= (left < 0) != (right < 0) && (difference < 0) != (left < 0);
        return difference;
    }

    public static long multiply(long left, long right) {
        long product = left * right;
        overflowed |= Math.multiplyHigh(left, right) != product >> 63;
        return product;
    }

    public static long divide(long left, long right) {
        return right == -1 ? negate(left) : left / right;
    }

    public static long negate(long value) {
        overflowed |= value == Long.MIN_VALUE;
        return -value;
    }

    public static long abs(long value) {
        return value < 0 ? negate(value) : value;
    }

    public static long shiftLeft(long value, int count) {
        overflowed |= count >>> 6 != 0 || value << count >> count != value;
        return value << count;
    }

    public static long shiftRight(long value, int count) {
        overflowed |= count >>> 6 != 0;
        return value >> count;
    }

    public static long shiftRightUnsigned(long value, int count) {
        overflowed |= count >>> 6 != 0 || value < 0;
        return value >>> count;
    }

    public static byte toByte(int value) {
        overflowed |= value != (byte) value;
        return (byte) value;
    }

    public static short toShort(int value) {
        overflowed |= value != (short) value;
        return (short) value;
    }

    public static char toChar(int value) {
        overflowed |= value != (char) value;
        return (char) value;
    }

    public static int toInt(long value) {
        overflowed |= value != (int) value;
        return (int) value;
    }

    public static int toInt(float value) {
        return toInt((double) value);
    }

    public static int toInt(double value) {
        toInt(toLong(value));
        return (int) value;
    }

    public static long toLong(float value) {
        return toLong((double) value);
    }

    public static long toLong(double value) {
        overflowed |= !(value >= -0x1p63 && value < 0x1p63);
        return (long) value;
    }

    public static long round(double value) {
        toLong(value);
        return Math.round(value);
    }
}
