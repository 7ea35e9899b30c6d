final class Values {
    public interface Function3<A, B, C, R> {
        R apply(A first, B second, C third);
    }

    public interface Function4<A, B, C, D, R> {
        R apply(A first, B second, C third, D fourth);
    }

    public interface Function5<A, B, C, D, E, R> {
        R apply(A first, B second, C third, D fourth, E fifth);
    }

    public interface Function6<A, B, C, D, E, F, R> {
        R apply(A first, B second, C third, D fourth, E fifth, F sixth);
    }

    public interface Function7<A, B, C, D, E, F, G, R> {
        R apply(A first, B second, C third, D fourth, E fifth, F sixth, G seventh);
    }

    public interface Function8<A, B, C, D, E, F, G, H, R> {
        R apply(A first, B second, C third, D fourth, E fifth, F sixth, G seventh, H eighth);
    }

    public interface Consumer3<A, B, C> {
        void accept(A first, B second, C third);
    }

    public interface Consumer4<A, B, C, D> {
        void accept(A first, B second, C third, D fourth);
    }

    public interface Consumer5<A, B, C, D, E> {
        void accept(A first, B second, C third, D fourth, E fifth);
    }

    public interface Consumer6<A, B, C, D, E, F> {
        void accept(A first, B second, C third, D fourth, E fifth, F sixth);
    }

    public interface Consumer7<A, B, C, D, E, F, G> {
        void accept(A first, B second, C third, D fourth, E fifth, F sixth, G seventh);
    }

    public interface Consumer8<A, B, C, D, E, F, G, H> {
        void accept(A first, B second, C third, D fourth, E fifth, F sixth, G seventh, H eighth);
    }

    public static <T> T notMigrated(String reason) {
        throw new UnsupportedOperationException(reason);
    }

    /** For a generic type that the compiler cannot check. */
    @SuppressWarnings("unchecked")
    public static <T> T cast(Object value) {
        return (T) value;
    }

    /** Takes a value that was worked out only in case that throws. */
    public static void discard(Object value) { }

    public static <T> T orElse(T value, T otherwise) {
        return value == null ? otherwise : value;
    }

    public static <T> Comparator<T> naturalOrder() {
        return Support::compare;
    }

    /** The natural order, which for lists and pairs is that of their first difference. */
    public static int compare(Object first, Object second) {
        if (first instanceof List<?> left && second instanceof List<?> right) {
            return Arrays.compare(left.toArray(), right.toArray(), Support::compare);
        }
        if (first instanceof Map.Entry<?, ?> left && second instanceof Map.Entry<?, ?> right) {
            int order = compare(left.getKey(), right.getKey());
            return order != 0 ? order : compare(left.getValue(), right.getValue());
        }
        if (first instanceof Number left && second instanceof Number right && left.getClass() != right.getClass()) {
            return new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString()));
        }
        return Support.<Comparable<Object>>cast(first).compareTo(second);
    }

    private static BigInteger toBig(Number number) {
        return number instanceof BigInteger big ? big : BigInteger.valueOf(number.longValue());
    }

    public static <E extends Throwable> E withCause(E error, Throwable cause) {
        error.initCause(cause);
        return error;
    }

    public static <E extends Throwable> E wrapping(Function<String, E> make, Throwable cause) {
        return withCause(make.apply(Objects.toString(cause, null)), cause);
    }

    public static class TextParseException extends RuntimeException {
        public TextParseException(String message) {
            super(message);
        }
    }

    public static class WaitTimeoutException extends RuntimeException {
        public WaitTimeoutException(String message) {
            super(message);
        }
    }

    public static class WaitInterruptedException extends RuntimeException {
        public WaitInterruptedException(String message) {
            super(message);
        }
    }
}
