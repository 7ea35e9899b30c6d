package shop;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.*;

import java.util.List;
import java.util.Map;
import org.hamcrest.Matcher;
import org.junit.jupiter.api.Test;

class MatchersTest {
    private int calls;

    @Test void values() {
        assertThat(Basket.price(1), is(3));
        assertThat("reason", Basket.price(1), is(not(equalTo(4))));
        assertThat(new int[] {1}, equalTo(new int[] {1}));
        assertThat(0.5, closeTo(0.6, 0.2));
        assertThat("pen", both(startsWith("p")).and(endsWith("n")));
        assertThat((Object) "pen".trim(), anyOf(nullValue(), instanceOf(String.class)));
    }

    @Test void evaluatesTheSubjectOnce() {
        assertThat(++calls, allOf(greaterThan(0), lessThan(2)));
        assertThat(calls, is(1));
    }

    @Test void collections() {
        assertThat(List.of(1, 2), contains(1, 2));
        assertThat(List.of(1, 2), containsInAnyOrder(2, 1));
        assertThat(List.of(1, 2), hasItem(greaterThan(1)));
        assertThat(List.of("a", "b"), contains(is("a"), containsString("b")));
        assertThat(Map.of("a", 1), hasEntry("a", 1));
    }

    @Test void isPassedAround() {
        Matcher<String> matcher = not(emptyString());
        assertThat("a", matcher);
    }

    private static Matcher<Integer> isEven() {
        return new org.hamcrest.TypeSafeMatcher<Integer>() {
            @Override protected boolean matchesSafely(Integer number) { return number % 2 == 0; }
            @Override public void describeTo(org.hamcrest.Description description) { description.appendText("even"); }
        };
    }

    @Test void hasOneOfItsOwn() { assertThat(List.of(2, 4), everyItem(isEven())); }
    @Test void wrongByOneOfItsOwn() { assertThat(3, isEven()); }
    @Test void wrongOrder() { assertThat(List.of(1, 2), contains(2, 1)); }
    @Test void wrongCounts() { assertThat(List.of(1, 1, 2), containsInAnyOrder(1, 2, 2)); }
    @Test void wrongForOneItem() { assertThat(List.of(1, 2), everyItem(lessThan(2))); }
    @Test void leftOutForItsMatcher() { assertThat(new Basket(null), not(hasProperty("colour"))); }
}
