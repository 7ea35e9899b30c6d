package org.example.lending;

/** What a member may borrow, and for how long. */
public enum Membership {
    CHILD(2, 14),
    ADULT(5, 21),
    STAFF(10, 60);

    private final int books;
    private final int days;

    Membership(int books, int days) {
        this.books = books;
        this.days = days;
    }

    public int books() {
        return books;
    }

    public int days() {
        return days;
    }
}
