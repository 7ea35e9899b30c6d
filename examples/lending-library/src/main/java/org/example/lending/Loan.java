package org.example.lending;

/** A book that is out. Days are counted from the day the library opened. */
public record Loan(String title, int dueDay) {
    public int daysLate(int today) {
        return Math.max(0, today - dueDay);
    }
}
