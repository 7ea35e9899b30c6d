package org.example.lending;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One member's loans, and what the member owes. */
public class Account {
    private final Membership membership;
    private final Map<String, Loan> loans = new LinkedHashMap<>();
    private int owed;

    public Account() {
        this(Membership.ADULT);
    }

    public Account(Membership membership) {
        this.membership = membership;
    }

    public Loan borrow(String title, int today) {
        if (loans.containsKey(title)) {
            throw new LendingException(title + " is already out");
        }
        if (loans.size() >= membership.books()) {
            throw new LendingException("The limit is " + membership.books() + " books");
        }
        Loan loan = new Loan(title, today + membership.days());
        loans.put(title, loan);
        return loan;
    }

    /** Takes a book back, and returns the fine that it adds. */
    public int giveBack(String title, int today) {
        Loan loan = loans.remove(title);
        if (loan == null) {
            throw new LendingException(title + " is not out");
        }
        int fine = Fines.forLateReturn(membership, loan.daysLate(today));
        owed += fine;
        return fine;
    }

    /** The titles that are late, in the order in which they were borrowed. */
    public List<String> overdue(int today) {
        List<String> titles = new ArrayList<>();
        for (Loan loan : loans.values()) {
            if (loan.daysLate(today) > 0) {
                titles.add(loan.title());
            }
        }
        return titles;
    }

    public int owed() {
        return owed;
    }

    @Override
    public String toString() {
        return loans.size() + " out, " + Fines.format(owed) + " owed";
    }
}
