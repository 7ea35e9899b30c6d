package codeferry.prelude;

import java.util.ArrayList;
import java.util.List;

/** Gathers texts, to be joined between a prefix and a suffix. */
public final class StringJoiner {
    private final String separator;
    private final String prefix;
    private final String suffix;
    private final List<String> parts = new ArrayList<>();
    private String whenEmpty;

    public StringJoiner(CharSequence separator) {
        this(separator, "", "");
    }

    public StringJoiner(CharSequence separator, CharSequence prefix, CharSequence suffix) {
        this.separator = separator.toString();
        this.prefix = prefix.toString();
        this.suffix = suffix.toString();
        whenEmpty = this.prefix + this.suffix;
    }

    public StringJoiner setEmptyValue(CharSequence text) {
        whenEmpty = text.toString();
        return this;
    }

    public StringJoiner add(CharSequence part) {
        parts.add(String.valueOf(part));
        return this;
    }

    public StringJoiner merge(StringJoiner other) {
        return other.parts.isEmpty() ? this : add(String.join(other.separator, other.parts));
    }

    public int length() {
        return toString().length();
    }

    @Override
    public String toString() {
        return parts.isEmpty() ? whenEmpty : prefix + String.join(separator, parts) + suffix;
    }
}
