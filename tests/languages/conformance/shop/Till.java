package shop;

import java.util.ArrayList;
import java.util.List;

public class Till {
    private static int opened;
    private final List<Integer> prices = new ArrayList<>();

    public Till() {
        opened++;
    }

    public static int opened() {
        return opened;
    }

    /** Rings up one item. */
    public void add(int price) {
        if (price < 0) {
            throw new IllegalArgumentException("negative price");
        }
        prices.add(price);
    }

    public int total() {
        int total = 0;
        for (int price : prices) {
            total += price;
        }
        return total;
    }

    public static int larger(int first, int second) {
        if (first > second) {
            return first;
        }
        return second;
    }

    public static void clear(int[] counts) {
        counts[0] = 0;
    }

    public static void greet(String name) {
        System.out.println("Hello, " + name);
    }
}
