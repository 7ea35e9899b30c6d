package codeferry.wire;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Parses the compact JSON that our Python side writes. Integers are Long, or BigInteger when too large. */
public final class JsonParser {
    private static final int LONG_DIGITS = 18;

    private final String text;
    private int position;

    private JsonParser(String text) {
        this.text = text;
    }

    public static Object parse(String text) {
        return new JsonParser(text).value();
    }

    private Object value() {
        return switch (text.charAt(position)) {
            case '{' -> object();
            case '[' -> array();
            case '"' -> string();
            case 't' -> word("true", true);
            case 'f' -> word("false", false);
            case 'n' -> word("null", null);
            default -> number();
        };
    }

    private JsonObject object() {
        var object = new JsonObject();
        for (position++; !skip('}'); skip(',')) {
            String key = string();
            skip(':');
            object.put(key, value());
        }
        return object;
    }

    private List<Object> array() {
        var items = new ArrayList<Object>();
        for (position++; !skip(']'); skip(',')) {
            items.add(value());
        }
        return items;
    }

    private String string() {
        StringBuilder escaped = null;
        int start = ++position;
        for (char unit; (unit = text.charAt(position++)) != '"'; ) {
            if (unit == '\\') {
                escaped = escaped == null ? new StringBuilder() : escaped;
                escaped.append(text, start, position - 1).append(escape());
                start = position;
            }
        }
        String rest = text.substring(start, position - 1);
        return escaped == null ? rest : escaped.append(rest).toString();
    }

    private char escape() {
        char letter = text.charAt(position++);
        return switch (letter) {
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'u' -> (char) Integer.parseInt(text, position, position += 4, 16);
            default -> letter;
        };
    }

    private Number number() {
        int start = position;
        boolean whole = true;
        for (char unit; position < text.length() && ",]}".indexOf(unit = text.charAt(position)) < 0; ) {
            whole &= unit == '-' || Character.isDigit(unit);
            position++;
        }
        if (!whole) {
            return Double.valueOf(text.substring(start, position));
        }
        if (position - start <= LONG_DIGITS) {
            return Long.parseLong(text, start, position, 10);
        }
        var large = new BigInteger(text.substring(start, position));
        return large.bitLength() < Long.SIZE ? (Number) large.longValue() : large;
    }

    private Object word(String spelling, Object meaning) {
        position += spelling.length();
        return meaning;
    }

    private boolean skip(char mark) {
        boolean found = text.charAt(position) == mark;
        position += found ? 1 : 0;
        return found;
    }
}
