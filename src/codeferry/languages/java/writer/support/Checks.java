final class Checks {
    /** Equality as a test means it: numbers by value, and sequences by their items. */
    public static boolean alike(Object expected, Object actual) {
        if (expected == null || actual == null) {
            return expected == actual;
        }
        if (expected instanceof Number left && actual instanceof Number right) {
            return left.equals(right) || (left.doubleValue() == right.doubleValue() && compare(left, right) == 0)
                    || (left.doubleValue() == 0 && right.doubleValue() == 0);
        }
        if (isSequence(expected) && isSequence(actual)) {
            List<Object> left = collected(expected);
            List<Object> right = collected(actual);
            return left.size() == right.size() && IntStream.range(0, left.size()).allMatch(at -> alike(left.get(at), right.get(at)));
        }
        return expected.equals(actual);
    }

    private static boolean isSequence(Object value) {
        return value instanceof List || value.getClass().isArray();
    }

    public static boolean same(Object expected, Object actual) {
        return expected == actual;
    }

    public static boolean isClose(double expected, double actual, double tolerance) {
        return Double.compare(expected, actual) == 0 || Math.abs(expected - actual) <= tolerance;
    }

    public static int sizeOf(Object value) {
        if (value instanceof CharSequence text) {
            return text.length();
        }
        return value instanceof Map<?, ?> map ? map.size() : collected(value).size();
    }

    public static boolean has(Object whole, Object part) {
        if (whole instanceof CharSequence text) {
            return text.toString().contains(part.toString());
        }
        return collected(whole).stream().anyMatch(item -> alike(part, item));
    }

    /** The rows of a parameterised test, from several collections of them. */
    public static List<Object> rows(Object... sources) {
        return Arrays.stream(sources).flatMap(source -> collected(source).stream()).toList();
    }
}
