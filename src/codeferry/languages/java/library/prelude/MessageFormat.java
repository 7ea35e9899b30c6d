package codeferry.prelude;

import java.text.DecimalFormat;

/** Patterns such as "{0} of {1,number,integer}". Dates and choices are refused. */
class MessageFormat {
    private final String pattern;

    MessageFormat(String pattern) {
        this.pattern = pattern;
    }

    static String format(String pattern, Object[] arguments) {
        StringBuilder result = new StringBuilder();
        boolean quoted = false;
        int position = 0;
        while (position < pattern.length()) {
            char next = pattern.charAt(position++);
            if (next == '\'' && pattern.startsWith("'", position)) {
                result.append(pattern.charAt(position++));
            } else if (next == '\'') {
                quoted = !quoted;
            } else if (next == '{' && !quoted) {
                int end = pattern.indexOf('}', position);
                if (end < 0) {
                    throw new IllegalArgumentException("Unmatched braces in the pattern.");
                }
                result.append(element(pattern.substring(position, end).split(",", 3), arguments));
                position = end + 1;
            } else {
                result.append(next);
            }
        }
        return result.toString();
    }

    String format(Object arguments) {
        return format(pattern, (Object[]) arguments);
    }

    private static String element(String[] parts, Object[] arguments) {
        int index = Integer.parseInt(parts[0]);
        if (arguments == null || index >= arguments.length) {
            return "{" + index + "}";
        }
        if (parts.length > 1 && !parts[1].trim().equals("number")) {
            throw new UnsupportedOperationException("not migrated: a message format of type " + parts[1]);
        }
        Object value = arguments[index];
        if (value instanceof Boolean || !(value instanceof Number)) {
            return String.valueOf(value);
        }
        String style = parts.length > 2 ? parts[2].trim() : "#,##0.###";
        DecimalFormat numbers = new DecimalFormat(style.equals("integer") ? "#,##0" : style);
        return value instanceof Double ? numbers.format((double) value) : numbers.format(((Number) value).longValue());
    }
}
