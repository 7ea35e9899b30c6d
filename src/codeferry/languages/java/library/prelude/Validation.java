package codeferry.prelude;

/** The checks of Apache Commons Lang. */
final class Validation {
    static void isTrue(boolean holds, String message, Object[] values) {
        if (!holds) {
            throw new IllegalArgumentException(values.length == 0 ? message : String.format(message, values));
        }
    }

    static <T> T notNull(T value, String message, Object[] values) {
        if (value == null) {
            throw new NullPointerException(values.length == 0 ? message : String.format(message, values));
        }
        return value;
    }

    static String notBlank(String text, String message, Object[] values) {
        isTrue(!notNull(text, message, values).isBlank(), message, values);
        return text;
    }

    static String notEmpty(String text, String message, Object[] values) {
        isTrue(!notNull(text, message, values).isEmpty(), message, values);
        return text;
    }
}
