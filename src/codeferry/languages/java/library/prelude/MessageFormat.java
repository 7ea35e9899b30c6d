package codeferry.prelude;

import java.util.Locale;

/** Patterns such as "{0} of {1,number,integer}". Dates and choices are refused. */
class MessageFormat {
    private String pattern;
    private Locale locale;
    /** The locale that was in force when the pattern was applied. */
    private Locale applied;

    MessageFormat(String pattern) {
        this(pattern, Locale.getDefault());
    }

    MessageFormat(String pattern, Locale locale) {
        this.locale = locale;
        applyPattern(pattern);
    }

    static String format(String pattern, Object[] arguments) { return new MessageFormat(pattern).format(arguments); }

    Locale getLocale() { return locale; }

    void setLocale(Locale locale) { this.locale = locale; }

    void applyPattern(String pattern) {
        this.pattern = pattern;
        applied = locale;
    }

    String format(Object given) {
        Object[] arguments = (Object[]) given;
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

    private String element(String[] parts, Object[] arguments) {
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
        DecimalFormatSymbols symbols = new DecimalFormatSymbols(parts.length > 1 ? applied : locale);
        DecimalFormat numbers = new DecimalFormat(style.equals("integer") ? "#,##0" : style, symbols);
        return value instanceof Double ? numbers.format((double) value) : numbers.format(((Number) value).longValue());
    }
}
