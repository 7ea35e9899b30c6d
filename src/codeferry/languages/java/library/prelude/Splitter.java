package codeferry.prelude;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Guava's way to split a text at a fixed separator. */
final class Splitter {
    private final String separator;
    private final boolean trims;
    private final boolean omitsEmpty;

    private Splitter(String separator, boolean trims, boolean omitsEmpty) {
        this.separator = separator;
        this.trims = trims;
        this.omitsEmpty = omitsEmpty;
    }

    static Splitter on(String separator) { return new Splitter(separator, false, false); }

    static Splitter on(char separator) { return on(String.valueOf(separator)); }

    Splitter trimResults() { return new Splitter(separator, true, omitsEmpty); }

    Splitter omitEmptyStrings() { return new Splitter(separator, trims, true); }

    Iterable<String> split(CharSequence text) { return splitToList(text); }

    List<String> splitToList(CharSequence text) {
        return Arrays.stream(text.toString().split(Pattern.quote(separator), -1))
            .map(part -> trims ? part.replaceAll("(?U)^\\s+|\\s+$", "") : part)
            .filter(part -> !(omitsEmpty && part.isEmpty()))
            .toList();
    }
}
