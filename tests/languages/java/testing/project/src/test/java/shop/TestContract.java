package shop;

import static org.junit.jupiter.api.Assertions.*;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.*;

abstract class TestContract {
    protected final List<String> steps = new ArrayList<>(List.of("base field"));

    abstract int amount();

    @BeforeEach void prepare() { steps.add("base hook with " + amount()); }
    @Test void hasAPrice() { assertEquals(3 * amount(), Basket.price(amount())); }
    @Test void skippedBelow() { fail(); }
}
