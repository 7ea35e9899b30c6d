package org.example.lending;

/** Fines, in cents. */
public final class Fines {
    private static final int DAILY = 25;
    private static final int MOST = 1500;

    private Fines() {}

    /** Children pay half, staff pay nothing, and nobody pays more than the cap. */
    public static int forLateReturn(Membership membership, int daysLate) {
        if (daysLate <= 0) {
            return 0;
        }
        int full = Math.min(daysLate, MOST / DAILY) * DAILY;
        return switch (membership) {
            case CHILD -> full / 2;
            case ADULT -> full;
            case STAFF -> 0;
        };
    }

    /** Splits a balance into equal payments. The first takes what is left over. */
    public static int firstInstalment(int cents, int payments) {
        return cents / payments + cents % payments;
    }

    public static String format(int cents) {
        long amount = Math.abs((long) cents);
        return String.format("%s$%d.%02d", cents < 0 ? "-" : "", amount / 100, amount % 100);
    }
}
