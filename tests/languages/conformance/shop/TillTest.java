package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class TillTest {
    @Test
    void pricesAddUp() {
        Till till = new Till();
        till.add(2);
        till.add(3);
        assertEquals(5, till.total());
    }

    @Test
    void negativePricesAreRefused() {
        assertThrows(IllegalArgumentException.class, () -> new Till().add(-1));
    }

    @Test
    void thisOneFails() {
        assertEquals(1, Till.larger(1, 2));
    }
}
