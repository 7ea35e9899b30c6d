import java.util.*;
import java.util.function.*;

public class Main {
    enum Side { LEFT, RIGHT }

    enum Sign {
        PLUS("+") { int apply(int a, int b) { return a + b; } },
        TIMES("*") { int apply(int a, int b) { return a * b; } };

        final String symbol;
        Sign(String symbol) { this.symbol = symbol; }
        abstract int apply(int a, int b);
    }

    interface Shape {
        double area();
        default String describe() { return "area " + area(); }
    }

    abstract static class Base implements Shape {
        static { System.out.println("base"); }
        Base() { System.out.println(name()); }
        abstract String name();
        String pick(int number) { return "int"; }
    }

    static class Square extends Base {
        static { System.out.println("square"); }
        String label = "set";
        int side = label.length();
        String name() { return "is unset " + (label == null); }
        String pick(Object other) { return "object"; }
        public double area() { return side * side; }
        public String describe() { return "a square"; }
    }

    static class Box<T> {
        static int made;
        private T value;
        private Box() { made++; }
        static <T> Box<T> empty() { return new Box<>(); }
        T swap(T next) { T old = value; value = next; return old; }
    }

    abstract static class Visitor<R> { abstract R visit(R seed); }

    static class Doubler extends Visitor<String> { String visit(String seed) { return seed + seed; } }

    static Object start(Visitor<?> visitor) { return visitor.visit(null); }

    static Side sideOf(int number) { return number == 0 ? null : number < 0 ? Side.LEFT : Side.RIGHT; }

    static int overridden() {
        try {
            throw new IllegalStateException();
        } finally {
            return 2;
        }
    }

    public static void main(String[] args) {
        Square square = new Square();
        Shape shape = square, unit = () -> 1;
        System.out.println(shape.describe() + ", " + unit.describe() + ", " + square.pick(1) + square.area());
        for (Sign sign : Sign.values()) System.out.println(sign + sign.symbol + sign.ordinal() + sign.apply(3, 4));
        System.out.println(sideOf(0) + " " + sideOf(-1) + " " + Side.valueOf("RIGHT").ordinal());
        Box<Integer> box = Box.empty();
        Box<String> other = Box.empty();
        System.out.println(box.swap(1) + " " + box.swap(2) + " " + other.swap("a") + Box.made + start(new Doubler()));
        List<Supplier<Integer>> later = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            int copy = i;
            later.add(() -> copy);
        }
        int i = later.get(0).get() + overridden();
        try {
            try {
                later.get(i);
            } catch (IllegalArgumentException wrong) {
                System.out.println("argument");
            }
        } catch (IndexOutOfBoundsException right) {
            System.out.println("index " + i);
        }
    }
}
