package org.example.lending;

/** Thirteen-digit book numbers. */
public final class Isbn {
    private static final int LENGTH = 13;

    private Isbn() {}

    /**
     * Strips the hyphens and spaces that people type.
     *
     * @throws IllegalArgumentException if the result is not a valid number
     */
    public static String normalise(String typed) {
        String digits = typed.trim().replace("-", "").replace(" ", "");
        if (!isValid(digits)) {
            throw new IllegalArgumentException("Not an ISBN: " + typed);
        }
        return digits;
    }

    /** Whether there are thirteen digits, and the last one checks the others. */
    public static boolean isValid(String digits) {
        if (digits.length() != LENGTH) {
            return false;
        }
        int sum = 0;
        for (int i = 0; i < LENGTH; i++) {
            char c = digits.charAt(i);
            if (c < '0' || c > '9') {
                return false;
            }
            // Digits weigh 1 and 3 in turn.
            sum += (c - '0') * (i % 2 == 0 ? 1 : 3);
        }
        return sum % 10 == 0;
    }
}
