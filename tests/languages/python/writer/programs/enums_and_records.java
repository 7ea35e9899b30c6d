import java.util.*;

public class Main {
    interface Priced { int price(); }

    enum Size implements Priced {
        SMALL(1), LITTLE(1), LARGE(3) {
            @Override public int price() { return super.price() * 2; }
        };

        private static final Map<String, Size> BY_NAME = new TreeMap<>();
        static { for (Size size : values()) BY_NAME.put(size.name(), size); }

        private final int weight;
        Size(int weight) { this.weight = weight; }
        public int price() { return weight; }
    }

    record Point(int x, int y) {
        Point moved(int dx) { return new Point(x + dx, y); }
    }

    static String kind(Size size) {
        switch (size) {
            case SMALL: return "s";
            case LITTLE: return "l";
            default: return "big";
        }
    }

    public static void main(String[] args) {
        for (Size size : Size.values()) {
            System.out.println(size + " " + size.ordinal() + " " + size.price() + " " + kind(size));
        }
        System.out.println(Size.BY_NAME.keySet());
        Point point = new Point(1, 2).moved(1);
        System.out.println(point + " " + point.x() + " " + point.equals(new Point(2, 2)));
    }
}
