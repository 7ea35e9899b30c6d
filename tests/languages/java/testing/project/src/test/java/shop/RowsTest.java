package shop;

import static org.junit.Assert.assertEquals;

import java.util.Arrays;
import java.util.Collection;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class RowsTest {
    private final int amount;
    private final int price;

    public RowsTest(int amount, int price) {
        this.amount = amount;
        this.price = price;
    }

    @Parameterized.Parameters
    public static Collection<Object[]> rows() {
        return Arrays.asList(new Object[][] {{1, 3}, {2, 6}, {0, 0}});
    }

    @Test public void prices() { assertEquals(price, Basket.price(amount)); }
    @Test public void wrongPrices() { assertEquals(price + 1, Basket.price(amount)); }
}
