package codeferry.prelude;

import java.util.Locale;

/** The separators in a number, which start as those of the root locale. */
public class DecimalFormatSymbols {
    private char point = '.';
    private char separator = ',';

    public DecimalFormatSymbols() {}

    public DecimalFormatSymbols(Locale locale) {}

    public static DecimalFormatSymbols getInstance() {
        return new DecimalFormatSymbols();
    }

    public static DecimalFormatSymbols getInstance(Locale locale) {
        return new DecimalFormatSymbols();
    }

    public char getDecimalSeparator() {
        return point;
    }

    public void setDecimalSeparator(char point) {
        this.point = point;
    }

    public char getGroupingSeparator() {
        return separator;
    }

    public void setGroupingSeparator(char separator) {
        this.separator = separator;
    }

    public char getMinusSign() {
        return '-';
    }

    public char getZeroDigit() {
        return '0';
    }
}
