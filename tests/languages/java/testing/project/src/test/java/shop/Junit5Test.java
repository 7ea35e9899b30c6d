package shop;

import static org.junit.jupiter.api.Assertions.*;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

class Junit5Test extends TestContract {
    private static String letters;
    private int amount = 4;

    @BeforeAll static void chooseLetters() { letters = "ab"; }
    @BeforeEach void prepareMore() { steps.add("own hook"); }
    @Override int amount() { return amount; }
    @Override @Test @Disabled void skippedBelow() {}

    @Test void fieldsComeBeforeHooks() {
        assertIterableEquals(List.of("base field", "base hook with 4", "own hook"), steps);
    }

    @Test void givesTheError() {
        Exception error = assertThrows(IllegalArgumentException.class, () -> Basket.price(-1), "message");
        assertEquals("negative amount: -1", error.getMessage(), () -> "lazily");
        assertEquals(3, assertDoesNotThrow(() -> Basket.price(1)));
        assertEquals(1, assertInstanceOf(String.class, (Object) "a").length());
    }

    @Test void wrongKindOfError() { assertThrows(IllegalStateException.class, () -> Basket.price(-1)); }
    @Test void wrongExactKind() { assertThrowsExactly(RuntimeException.class, () -> Basket.price(-1)); }
    @Test void wrongAmongAll() { assertAll("both", () -> assertTrue(true), () -> assertNull(letters)); }
    @Test void hasAFolder(@TempDir Path folder) { assertTrue(Files.isDirectory(folder)); }
    @RepeatedTest(2) void repeats() { assertNotEquals(0, amount); }

    @ParameterizedTest @ValueSource(ints = {1, 2}) void values(double number) { assertTrue(("" + number).endsWith(".0")); }
    @ParameterizedTest @NullAndEmptySource @ValueSource(strings = " ") void blanks(String text) { assertTrue(text == null || text.isBlank()); }
    @ParameterizedTest @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SMALL") void sizes(Basket.Size size) { assertNotSame(Basket.Size.SMALL, size); }

    @ParameterizedTest
    @CsvSource({"2, 'a, b', LARGE, 4", "0, '', SMALL, 0", "1, , MEDIUM, -1"})
    void records(int ordinal, String text, Basket.Size size, long length) {
        assertEquals(ordinal, size.ordinal());
        assertEquals(length, text == null ? -1 : text.length());
    }

    static Stream<Arguments> provided() { return Stream.of(Arguments.of(letters, 2, "unused"), Arguments.of("", 0, null)); }
    @ParameterizedTest @MethodSource void provided(String text, int length) { assertEquals(length, text.length()); }

    static List<List<Integer>> lists() { return List.of(List.of(1, 2)); }
    @ParameterizedTest @MethodSource("lists") void takesAList(List<Integer> list) { assertEquals(2, list.size()); }

    static boolean always() { return true; }
    @Test @EnabledIf("always") void leftOutForItsCondition() { assertEquals(4, amount); }

    @Nested
    class WithMore {
        private final int before = amount;

        @BeforeEach void addOne() { steps.add("inner hook"); amount++; }
        @Test void runsInsideTheOuterHooks() { assertEquals(4, steps.size()); assertEquals(before + 1, amount); }
    }

    @org.junit.jupiter.params.ParameterizedTest
    @org.junit.jupiter.params.provider.CsvFileSource(resources = "prices.csv", numLinesToSkip = 1)
    void pricesFromAFile(int amount, String price) { assertEquals(price, "" + Basket.price(amount)); }

    @Test @org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.WINDOWS)
    void skippedOnThisPlatform() { throw new Error(); }
}
