final class Texts {
    public static int codePointCount(String text) {
        return text.codePointCount(0, text.length());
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
