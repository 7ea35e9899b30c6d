package codeferry.prelude;

/** The text helpers of Apache Commons Lang, which all take null. */
final class CommonsStrings {
    static boolean isEmpty(String text) {
        return text == null || text.isEmpty();
    }

    static boolean isBlank(String text) {
        return text == null || text.isBlank();
    }

    static String defaultIfEmpty(String text, String fallback) {
        return isEmpty(text) ? fallback : text;
    }

    static String defaultIfBlank(String text, String fallback) {
        return isBlank(text) ? fallback : text;
    }

    static String repeat(String text, int count) {
        return text == null ? null : text.repeat(Math.max(count, 0));
    }

    static String lowerCase(String text) {
        return text == null ? null : text.toLowerCase();
    }

    static String upperCase(String text) {
        return text == null ? null : text.toUpperCase();
    }

    static String trim(String text) {
        return text == null ? null : text.trim();
    }

    static String capitalize(String text) {
        return isEmpty(text) ? text : Character.toTitleCase(text.charAt(0)) + text.substring(1);
    }

    static boolean contains(String text, String part) {
        return text != null && part != null && text.contains(part);
    }

    static boolean startsWith(String text, String prefix) {
        return text == null || prefix == null ? text == prefix : text.startsWith(prefix);
    }

    static boolean endsWith(String text, String suffix) {
        return text == null || suffix == null ? text == suffix : text.endsWith(suffix);
    }

    static String leftPad(String text, int size, char padding) {
        return text == null ? null : repeat(String.valueOf(padding), size - text.length()) + text;
    }

    static String rightPad(String text, int size, char padding) {
        return text == null ? null : text + repeat(String.valueOf(padding), size - text.length());
    }
}
