package shop.twin;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class MocksTest {
    @Test
    void runsAlthoughAnotherSuiteHasItsName() {
        assertEquals(4, "twin".length());
    }
}
