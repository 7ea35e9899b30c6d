package org.example.lending;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IsbnTest {
    @Test
    void hyphensAreDropped() {
        assertEquals("9780000000002", Isbn.normalise(" 978-0-00-000000-2 "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "9780000000003", "97800000000x2"})
    void mistakesAreCaught(String digits) {
        assertFalse(Isbn.isValid(digits));
    }
}
