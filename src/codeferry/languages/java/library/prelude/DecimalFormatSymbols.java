package codeferry.prelude;

import java.util.Locale;

/** The symbols in a number. */
public class DecimalFormatSymbols {
    private char point;
    private char separator;

    public DecimalFormatSymbols() {
        this(Locale.getDefault());
    }

    public DecimalFormatSymbols(Locale locale) {
        String separators = Locales.separators(locale);
        point = separators.charAt(0);
        separator = separators.charAt(1);
    }

    public static DecimalFormatSymbols getInstance() { return new DecimalFormatSymbols(); }

    public static DecimalFormatSymbols getInstance(Locale locale) { return new DecimalFormatSymbols(locale); }

    public char getDecimalSeparator() { return point; }

    public void setDecimalSeparator(char point) { this.point = point; }

    public char getGroupingSeparator() { return separator; }

    public void setGroupingSeparator(char separator) { this.separator = separator; }

    public char getMinusSign() { return '-'; }

    public char getZeroDigit() { return '0'; }

    public char getPercent() { return '%'; }

    public String getExponentSeparator() { return "E"; }

    public String getInfinity() { return "\u221e"; }

    public String getNaN() { return "NaN"; }
}
