package codeferry.prelude;

import java.util.ArrayList;
import java.util.List;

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

    static int length(String text) { return text == null ? 0 : text.length(); }

    static String trimToNull(String text) { return isEmpty(trim(text)) ? null : text.trim(); }

    static String strip(String text) { return text == null ? null : text.strip(); }

    static String reverse(String text) { return text == null ? null : new StringBuilder(text).reverse().toString(); }

    static boolean equalsIgnoreCase(String text, String other) { return text == null ? other == null : text.equalsIgnoreCase(other); }

    static boolean isNumeric(String text) { return !isEmpty(text) && text.chars().allMatch(Character::isDigit); }

    static boolean isAlpha(String text) { return !isEmpty(text) && text.chars().allMatch(Character::isLetter); }

    static String substringBefore(String text, String separator) {
        return isEmpty(text) || !contains(text, separator) ? text : text.substring(0, text.indexOf(separator));
    }

    static String substringBeforeLast(String text, String separator) {
        return !contains(text, separator) ? text : text.substring(0, text.lastIndexOf(separator));
    }

    static String substringAfter(String text, String separator) {
        return isEmpty(text) ? text : contains(text, separator) ? text.substring(text.indexOf(separator) + separator.length()) : "";
    }

    static String substringAfterLast(String text, String separator) {
        return isEmpty(text) ? text : contains(text, separator) ? text.substring(text.lastIndexOf(separator) + separator.length()) : "";
    }

    static String removeStart(String text, String prefix) {
        return text != null && startsWith(text, prefix) ? text.substring(prefix.length()) : text;
    }

    static String removeEnd(String text, String suffix) {
        return text != null && endsWith(text, suffix) ? text.substring(0, text.length() - suffix.length()) : text;
    }

    static String replace(String text, String old, String replacement) {
        return text == null || isEmpty(old) || replacement == null ? text : text.replace(old, replacement);
    }

    static int countMatches(String text, String part) {
        return isEmpty(text) || isEmpty(part) ? 0 : (text.length() - text.replace(part, "").length()) / part.length();
    }

    /** The runs between separators, which are white space where none are given. */
    static String[] split(String text, String separators) {
        if (text == null) {
            return null;
        }
        List<String> runs = new ArrayList<>();
        int start = 0;
        for (int at = 0; at <= text.length(); at++) {
            if (at == text.length() || (separators == null ? Character.isWhitespace(text.charAt(at)) : separators.indexOf(text.charAt(at)) >= 0)) {
                runs.add(text.substring(start, at));
                start = at + 1;
            }
        }
        return runs.stream().filter(run -> !run.isEmpty()).toArray(String[]::new);
    }

    static String join(Iterable<?> items, String separator) {
        if (items == null) {
            return null;
        }
        List<String> texts = new ArrayList<>();
        items.forEach(item -> texts.add(item == null ? "" : item.toString()));
        return String.join(separator == null ? "" : separator, texts);
    }
}
