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

    public static boolean isBetween(Object value, Object low, Object high) {
        return compare(low, value) <= 0 && compare(value, high) <= 0;
    }

    public static boolean isNothing(Object value) {
        return value == null || sizeOf(value) == 0;
    }

    public static boolean isSorted(Object items) {
        List<Object> all = collected(items);
        return IntStream.range(1, all.size()).allMatch(at -> compare(all.get(at - 1), all.get(at)) <= 0);
    }

    /** Null if nothing is thrown. */
    public static <E extends Exception> E thrownBy(Runnable action) {
        try {
            action.run();
            return null;
        } catch (Exception error) {
            return cast(error);
        }
    }

    public static boolean hasDuplicates(Object items) {
        return new HashSet<>(collected(items)).size() < sizeOf(items);
    }

    public static boolean hasInAnyOrder(Object whole, Object parts) {
        List<Object> left = new ArrayList<>(collected(whole));
        for (Object part : collected(parts)) {
            int found = IntStream.range(0, left.size()).filter(at -> alike(part, left.get(at))).findFirst().orElse(-1);
            if (found < 0) {
                return false;
            }
            left.remove(found);
        }
        return left.isEmpty();
    }

    /** The rows of a parameterised test, from several collections of them. */
    public static List<Object> rows(Object... sources) {
        return Arrays.stream(sources).flatMap(source -> collected(source).stream()).toList();
    }
}
