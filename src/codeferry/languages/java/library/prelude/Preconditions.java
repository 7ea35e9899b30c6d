package codeferry.prelude;

/** Guava's checks, and the messages of those and of SLF4J. */
final class Preconditions {
    static void checkArgument(boolean holds, Object template, Object[] values) {
        if (!holds) {
            throw new IllegalArgumentException(filled(template, "%s", values));
        }
    }

    static void checkState(boolean holds, Object template, Object[] values) {
        if (!holds) {
            throw new IllegalStateException(filled(template, "%s", values));
        }
    }

    static <T> T checkNotNull(T value, Object template, Object[] values) {
        if (value == null) {
            throw new NullPointerException(filled(template, "%s", values));
        }
        return value;
    }

    static Object[] after(Object[] values, int count) {
        return java.util.Arrays.copyOfRange(values, count, values.length);
    }

    /** Values for which there is no hole are listed at the end. */
    static String filled(Object template, String hole, Object[] values) {
        if (template == null) {
            return null;
        }
        StringBuilder result = new StringBuilder();
        String rest = template.toString();
        int used = 0;
        while (used < values.length && rest.contains(hole)) {
            int at = rest.indexOf(hole);
            result.append(rest.substring(0, at)).append(values[used++]);
            rest = rest.substring(at + hole.length());
        }
        result.append(rest);
        return used < values.length ? result + " " + java.util.Arrays.toString(after(values, used)) : result.toString();
    }
}
