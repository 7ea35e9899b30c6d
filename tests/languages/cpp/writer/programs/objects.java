import java.util.*;
import java.util.function.*;

public class Main {
    static final List<String> LOG = new ArrayList<>();

    enum Suit { CLUBS, HEARTS }

    enum Sign {
        PLUS("+") { int apply(int a, int b) { return a + b; } },
        OVER("/") { int apply(int a, int b) { return a / b; } };

        final String symbol;

        Sign(String symbol) { this.symbol = symbol; }

        abstract int apply(int a, int b);
    }

    interface Shape {
        double area();

        default String describe() { return "area " + area(); }
    }

    record Point(int x, int y) implements Comparable<Point> {
        public int compareTo(Point other) { return x != other.x ? x - other.x : y - other.y; }
    }

    static class Pile<T> implements Iterable<T> {
        private final Deque<T> items = new ArrayDeque<>();

        void push(T item) { items.push(item); }

        T top() { return items.isEmpty() ? null : items.peek(); }

        public Iterator<T> iterator() { return items.iterator(); }
    }

    static class Base {
        Base() { LOG.add("base sees " + size()); }

        int size() { return 1; }
    }

    static class Derived extends Base {
        int size = 4;

        int size() { return size; }
    }

    static class Registry {
        static int count = 1;
        static final int FIRST = count++;
        static final Map<String, Integer> CODES = new HashMap<>();

        static { CODES.put("a", count); }
    }

    static class Refused extends Exception {
        final int code;

        Refused(int code, Throwable cause) {
            super("refused " + code, cause);
            this.code = code;
        }
    }

    static class Door implements AutoCloseable {
        public void close() { LOG.add("closed"); }
    }

    static <T extends Comparable<T>> T largest(List<T> items) {
        T best = items.get(0);
        for (T item : items) if (item.compareTo(best) > 0) best = item;
        return best;
    }

    static int divide(int by) throws Refused {
        try (Door door = new Door()) {
            return Sign.OVER.apply(Integer.MIN_VALUE, by);
        } catch (ArithmeticException e) {
            throw new Refused(by, e);
        } finally {
            LOG.add("finally");
        }
    }

    static String kind(Object value) {
        if (value instanceof Integer number) return "int " + (number + 1);
        if (value instanceof List<?> list) return "list of " + list.size();
        return value instanceof Point ? "point" : String.valueOf(value);
    }

    public static void main(String[] args) {
        System.out.println(Suit.valueOf("HEARTS").ordinal() + " " + Arrays.toString(Suit.values()));
        for (Sign sign : Sign.values()) System.out.println(sign + sign.symbol + sign.apply(Integer.MAX_VALUE, 2));
        Shape square = () -> 2.25;
        System.out.println(square.describe());
        Set<Point> points = new HashSet<>(List.of(new Point(1, 2), new Point(0, 5)));
        System.out.println(points.contains(new Point(1, 2)) + " " + new TreeSet<>(points).first());
        System.out.println(largest(new ArrayList<>(points)).y() + largest(List.of("b", "c", "a")));
        Pile<String> pile = new Pile<>();
        System.out.println(pile.top());
        pile.push("low");
        pile.push("high");
        for (String each : pile) LOG.add(each);
        LOG.add("derived has " + new Derived().size());
        System.out.println(Registry.FIRST + " " + Registry.CODES);
        try {
            System.out.println(divide(-1));
            divide(0);
        } catch (RuntimeException e) {
            System.out.println("wrong handler");
        } catch (Refused e) {
            System.out.println(e.getMessage() + e.code + (e.getCause() instanceof ArithmeticException));
        }
        for (Object value : new Object[] {1, List.of(1.5), new Point(0, 0), null, 'c', 2L}) LOG.add(kind(value));
        Function<Integer, Supplier<Integer>> later = n -> () -> n * 1_000_000_000;
        System.out.println(LOG + " " + later.apply(3).get());
    }
}
