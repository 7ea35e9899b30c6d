package codeferry.prelude;

final class Texts {
    static boolean regionMatches(String text, boolean ignoreCase, int start, String other, int otherStart, int count) {
        if (start < 0 || otherStart < 0 || count > text.length() - start || count > other.length() - otherStart) {
            return false;
        }
        if (count <= 0) {
            return true;
        }
        String part = text.substring(start, start + count);
        String otherPart = other.substring(otherStart, otherStart + count);
        return ignoreCase ? part.equalsIgnoreCase(otherPart) : part.equals(otherPart);
    }

    /** Indents each line, or takes white space from it if the depth is negative, and ends it with a newline. */
    static String indent(String text, int depth) {
        StringBuilder result = new StringBuilder();
        for (String line : text.lines().toList()) {
            int margin = line.length() - line.stripLeading().length();
            result.append(depth >= 0 ? " ".repeat(depth) + line : line.substring(-Math.max(depth, -margin)));
            result.append('\n');
        }
        return result.toString();
    }
}
