package codeferry.prelude;

/** A place in a text. */
class CharacterIterator {
    static final char DONE = '\uffff';

    private final String text;
    private int index;

    CharacterIterator(String text) {
        this.text = java.util.Objects.requireNonNull(text);
    }

    int getIndex() { return index; }

    int getBeginIndex() { return 0; }

    int getEndIndex() { return text.length(); }

    char current() { return index < text.length() ? text.charAt(index) : DONE; }

    char first() { return setIndex(0); }

    char last() { return setIndex(Math.max(text.length() - 1, 0)); }

    char next() { return setIndex(Math.min(index + 1, text.length())); }

    char previous() { return index == 0 ? DONE : setIndex(index - 1); }

    char setIndex(int index) {
        if (index < 0 || index > text.length()) {
            throw new IllegalArgumentException("Invalid index");
        }
        this.index = index;
        return current();
    }
}
