final class Texts {
    /** The number of code points. */
    public static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** The code point at an index that counts code points. */
    public static String characterAt(String text, int index) {
        return Character.toString(text.codePointAt(unitIndex(text, index)));
    }

    /** Between indexes that count code points. */
    public static String substring(String text, int start, int end) {
        return text.substring(unitIndex(text, start), unitIndex(text, end));
    }

    public static String substring(String text, int start) {
        return text.substring(unitIndex(text, start));
    }

    /** In code points. */
    public static int indexOf(String text, String part, int start) {
        int found = text.indexOf(part, unitIndex(text, Math.max(0, Math.min(start, length(text)))));
        return found < 0 ? found : text.codePointCount(0, found);
    }

    /** In code points. */
    public static int lastIndexOf(String text, String part) {
        int found = text.lastIndexOf(part);
        return found < 0 ? found : text.codePointCount(0, found);
    }

    private static int unitIndex(String text, int index) {
        return length(text) == text.length() ? index : text.offsetByCodePoints(0, index);
    }

    public static List<String> codePoints(String text) {
        return text.codePoints().mapToObj(Character::toString).toList();
    }

    public static int compareCodePoints(String first, String second) {
        if (length(first) == first.length() && length(second) == second.length()) {
            return first.compareTo(second);
        }
        return Arrays.compare(first.codePoints().toArray(), second.codePoints().toArray());
    }

    public static String ofCodePoints(int[] codes) {
        return new String(codes, 0, codes.length);
    }

    public static List<Character> characters(String text) {
        return text.chars().mapToObj(unit -> (char) unit).toList();
    }

    public static String padLeft(String text, int width) {
        return " ".repeat(Math.max(width - text.length(), 0)) + text;
    }

    public static String padRight(String text, int width) {
        return text + " ".repeat(Math.max(width - text.length(), 0));
    }

    public static String padCodePoints(String text, int width, boolean onTheLeft) {
        String spaces = " ".repeat(Math.max(width - length(text), 0));
        return onTheLeft ? spaces + text : text + spaces;
    }

    public static String join(String separator, Collection<?> parts) {
        return parts.stream().map(String::valueOf).collect(Collectors.joining(separator));
    }

    public static String joinLines(Iterable<? extends CharSequence> lines) {
        StringBuilder text = new StringBuilder();
        lines.forEach(line -> text.append(line).append('\n'));
        return text.toString();
    }

    public static Matcher matcher(String text, Pattern pattern) {
        return pattern.matcher(text);
    }

    public static String[] split(String text, Pattern separator, int limit) {
        return separator.split(text, limit);
    }

    public static Deque<String> tokens(String text, String separators, boolean keepsSeparators) {
        Deque<String> found = new ArrayDeque<>();
        new StringTokenizer(text, separators, keepsSeparators).asIterator().forEachRemaining(token -> found.add((String) token));
        return found;
    }
}
