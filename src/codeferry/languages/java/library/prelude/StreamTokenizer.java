package codeferry.prelude;

import java.io.IOException;
import java.io.Reader;

/** Splits a stream into numbers, words and single characters. It knows no quotes or comments. */
public class StreamTokenizer {
    public static final int TT_EOF = -1;
    public static final int TT_EOL = 10;
    public static final int TT_NUMBER = -2;
    public static final int TT_WORD = -3;

    public int ttype = -4;
    public double nval;
    public String sval;

    private final Reader reader;
    private final boolean[] blank = new boolean[256];
    private final boolean[] letter = new boolean[256];
    private final boolean[] numeric = new boolean[256];
    private boolean reportsLines;
    private boolean repeats;
    private int ahead = ' ';

    public StreamTokenizer(Reader reader) {
        this.reader = reader;
        wordChars('a', 'z');
        wordChars('A', 'Z');
        wordChars(160, 255);
        whitespaceChars(0, ' ');
        parseNumbers();
    }

    public final void wordChars(int first, int last) {
        mark(letter, first, last, true);
    }

    public final void whitespaceChars(int first, int last) {
        ordinaryChars(first, last);
        mark(blank, first, last, true);
    }

    public final void parseNumbers() {
        mark(numeric, '0', '9', true);
        mark(numeric, '-', '.', true);
    }

    public final void ordinaryChars(int first, int last) {
        mark(blank, first, last, false);
        mark(letter, first, last, false);
        mark(numeric, first, last, false);
    }

    public void ordinaryChar(int code) {
        ordinaryChars(code, code);
    }

    public void resetSyntax() {
        ordinaryChars(0, 255);
    }

    public void eolIsSignificant(boolean reportsLines) {
        this.reportsLines = reportsLines;
    }

    public void pushBack() {
        repeats = ttype != -4;
    }

    public int nextToken() throws IOException {
        if (!repeats) {
            sval = null;
            ttype = scan();
        }
        repeats = false;
        return ttype;
    }

    private int scan() throws IOException {
        if (ttype == -4) {
            advance();
        }
        while (is(blank) && !(reportsLines && ahead == '\n')) {
            advance();
        }
        if (is(numeric)) {
            return number();
        }
        StringBuilder word = new StringBuilder();
        while (ahead > 255 || is(letter) || is(numeric)) {
            word.append((char) advance());
        }
        sval = word.isEmpty() ? null : word.toString();
        return sval == null ? advance() : TT_WORD;
    }

    private int number() throws IOException {
        boolean negative = ahead == '-';
        if (negative && advance() == '-' && ahead != '.' && (ahead < '0' || ahead > '9')) {
            return '-';
        }
        double digits = 0;
        double divisor = 1;
        boolean fractional = false;
        while (ahead >= '0' && ahead <= '9' || ahead == '.' && !fractional) {
            int code = advance();
            if (code == '.') {
                fractional = true;
            } else {
                digits = digits * 10 + (code - '0');
                divisor *= fractional ? 10 : 1;
            }
        }
        nval = (negative ? -digits : digits) / divisor;
        return TT_NUMBER;
    }

    private int advance() throws IOException {
        int current = ahead;
        ahead = reader.read();
        return current;
    }

    private boolean is(boolean[] kind) {
        return ahead >= 0 && ahead < 256 && kind[ahead];
    }

    private static void mark(boolean[] kind, int first, int last, boolean value) {
        for (int code = Math.max(first, 0); code <= Math.min(last, 255); code++) {
            kind[code] = value;
        }
    }
}
