package org.example.lending;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;

class AccountTest {
    private final Account account = new Account(Membership.CHILD);

    @Test
    void aLateBookIsFined() {
        account.borrow("Tides", 0);
        assertEquals(List.of("Tides"), account.overdue(19));
        assertEquals(62, account.giveBack("Tides", 19));
        assertEquals("0 out, $0.62 owed", account.toString());
    }

    @Test
    void theLimitHolds() {
        account.borrow("Tides", 0);
        account.borrow("Moss", 0);
        assertThrows(LendingException.class, () -> account.borrow("Kites", 0));
    }
}
