package shop;

public class Basket {
    private int dearest;
    private boolean empty = true;

    public void add(int cents) {
        if (empty || cents > dearest) {
            dearest = cents;
        }
        empty = false;
    }

    public int deposit() {
        return Prices.capped(dearest, 500);
    }

    public String label() {
        if (empty) {
            return "empty";
        }
        return "filled";
    }
}
