package codeferry.facts;

import java.net.URI;
import javax.tools.SimpleJavaFileObject;

/** A file in memory. javac counts its UTF-16 units, and tree-sitter its UTF-8 bytes. */
final class Source extends SimpleJavaFileObject {
    final String path;
    private final String text;
    private final int[] offsets;

    Source(String path, String text) {
        super(URI.create("memory:///"), Kind.SOURCE);
        this.path = path;
        this.text = text;
        offsets = new int[text.length() + 1];
        for (int index = 0; index < text.length(); index++) {
            char unit = text.charAt(index);
            offsets[index + 1] = offsets[index] + (unit < 0x80 ? 1 : unit < 0x800 || Character.isSurrogate(unit) ? 2 : 3);
        }
    }

    int offset(int position) {
        return offsets[Math.max(0, Math.min(position, text.length()))];
    }

    @Override
    public String getName() {
        return path;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** A public class may stand in a file of any name, as it does in a pasted program. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return !simpleName.endsWith("-info");
    }
}
