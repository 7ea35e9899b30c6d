package codeferry.wire;

import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.util.Map;

/** Writes null, booleans, numbers, text, maps, iterables, arrays and records (as objects). */
public final class Json {
    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            RecordComponent[] components = type.getRecordComponents();
            for (RecordComponent component : components) {
                component.getAccessor().setAccessible(true);
            }
            return components;
        }
    };

    private final StringBuilder out = new StringBuilder();

    private Json() {}

    public static String write(Object value) {
        var json = new Json();
        json.value(value);
        return json.out.toString();
    }

    private void value(Object value) {
        if (value instanceof CharSequence text) {
            text(text.toString());
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof Map<?, ?> map) {
            out.append('{');
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                member(entry.getKey().toString(), entry.getValue());
            }
            close('}');
        } else if (value instanceof Iterable<?> items) {
            out.append('[');
            for (Object item : items) {
                item(item);
            }
            close(']');
        } else if (value.getClass().isArray()) {
            out.append('[');
            for (int index = 0; index < Array.getLength(value); index++) {
                item(Array.get(value, index));
            }
            close(']');
        } else {
            record((Record) value);
        }
    }

    private void record(Record value) {
        out.append('{');
        for (RecordComponent component : COMPONENTS.get(value.getClass())) {
            try {
                member(component.getName(), component.getAccessor().invoke(value));
            } catch (ReflectiveOperationException failure) {
                throw new IllegalStateException(failure);
            }
        }
        close('}');
    }

    private void member(String key, Object value) {
        text(key);
        out.append(':');
        item(value);
    }

    private void item(Object value) {
        value(value);
        out.append(',');
    }

    private void close(char bracket) {
        if (out.charAt(out.length() - 1) == ',') {
            out.setLength(out.length() - 1);
        }
        out.append(bracket);
    }

    /** A lone surrogate is left as it is, so it becomes a question mark in UTF-8. */
    private void text(String text) {
        out.append('"');
        int written = 0;
        for (int index = 0; index < text.length(); index++) {
            char unit = text.charAt(index);
            if (unit < ' ' || unit == '"' || unit == '\\') {
                out.append(text, written, index).append("\\u00");
                out.append(Character.forDigit(unit >> 4, 16)).append(Character.forDigit(unit & 15, 16));
                written = index + 1;
            }
        }
        out.append(written == 0 ? text : text.substring(written)).append('"');
    }
}
