package shop;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.util.List;
import junitparams.JUnitParamsRunner;
import junitparams.Parameters;
import org.junit.Test;
import org.junit.runner.RunWith;

@RunWith(JUnitParamsRunner.class)
public class TruthTest {
    private final Object unused = java.text.Collator.getInstance();

    @Test public void chains() {
        assertThat(List.of(1, 2)).containsExactly(2, 1);
        assertThat(List.of(1, 2)).containsExactly(1, 2).inOrder();
        assertThat("a pen").contains("pen");
        assertThat(0.5).isWithin(0.2).of(0.6);
        assertWithMessage("price").that(Basket.price(1)).isAtLeast(3);
        assertThat(new Exception("why")).hasMessageThat().startsWith("w");
    }

    @Test public void wrongOrder() { assertThat(List.of(1, 2)).containsExactly(2, 1).inOrder(); }
    @Test public void wrongDistance() { assertThat(0.5).isWithin(0.01).of(0.6); }

    @Test @Parameters({"1, 3", "2 | 6"})
    public void pricesFromText(int amount, int price) { assertThat(Basket.price(amount)).isEqualTo(price); }

    @Test @Parameters
    public void prices(int amount, int price) { assertThat(Basket.price(amount)).isEqualTo(price); }

    private Object[] parametersForPrices() { return new Object[][] {{1, 3}, {0, 0}}; }
}
