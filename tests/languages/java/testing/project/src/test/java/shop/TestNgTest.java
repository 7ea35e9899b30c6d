package shop;

import static org.testng.Assert.assertEquals;

import org.testng.annotations.BeforeMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

@Test
public class TestNgTest {
    private int amount;

    @BeforeMethod public void choose() { amount = 2; }

    @DataProvider(name = "prices")
    public Object[][] rows() { return new Object[][] {{1, 3}, {0, 0}}; }

    public void pricesTheChosen() { assertEquals(Basket.price(amount), 6, "price"); }
    public void comparesArrays() { assertEquals(new int[] {1}, new int[] {1}); }
    public void wrongPrice() { assertEquals(Basket.price(amount), 7); }

    @Test(dataProvider = "prices")
    public void prices(int count, int price) { assertEquals(Basket.price(count), price); }

    @Test(expectedExceptions = IllegalArgumentException.class, expectedExceptionsMessageRegExp = "negative.*")
    public void refuses() { Basket.price(-1); }

    @Test(expectedExceptions = IllegalArgumentException.class, expectedExceptionsMessageRegExp = "other")
    public void wrongMessage() { Basket.price(-1); }
}
