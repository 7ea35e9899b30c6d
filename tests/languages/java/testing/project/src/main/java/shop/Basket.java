package shop;

import java.util.ArrayList;
import java.util.List;

public class Basket {
    public enum Size { SMALL, MEDIUM, LARGE }

    private final Stock stock;
    private final List<String> items = new ArrayList<>();

    public Basket(Stock stock) {
        this.stock = stock;
    }

    public static int price(int amount) {
        if (amount < 0) {
            throw new IllegalArgumentException("negative amount: " + amount);
        }
        return 3 * amount;
    }

    public boolean add(String item) {
        if (!isAvailable(item)) {
            return false;
        }
        stock.take(item, 1);
        return items.add(item);
    }

    public boolean isAvailable(String item) {
        return stock.count(item) > 0;
    }
}
