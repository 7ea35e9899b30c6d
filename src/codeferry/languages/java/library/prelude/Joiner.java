package codeferry.prelude;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Guava's way to join texts. */
final class Joiner {
    private final String separator;
    private boolean skipsNull;
    private String forNull;

    private Joiner(String separator) {
        this.separator = separator;
    }

    static Joiner on(String separator) { return new Joiner(separator); }

    static Joiner on(char separator) { return on(String.valueOf(separator)); }

    Joiner skipNulls() {
        Joiner skipping = on(separator);
        skipping.skipsNull = true;
        return skipping;
    }

    Joiner useForNull(String text) {
        Joiner replacing = on(separator);
        replacing.forNull = text;
        return replacing;
    }

    String join(Object[] items) { return join(Arrays.asList(items)); }

    String join(Object first, Object second, Object[] rest) {
        List<Object> items = new ArrayList<>(Arrays.asList(first, second));
        items.addAll(Arrays.asList(rest));
        return join(items);
    }

    String join(Iterable<?> items) {
        List<String> texts = new ArrayList<>();
        for (Object item : items) {
            if (item != null || !skipsNull) {
                texts.add((item == null ? forNull : item).toString());
            }
        }
        return String.join(separator, texts);
    }
}
