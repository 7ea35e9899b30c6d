package shop;

public final class Prices {
    public static int capped(int cents, int limit) {
        if (cents > limit) {
            return limit;
        }
        return cents;
    }

    public static int floored(int cents, int least) {
        if (cents < least) {
            return least;
        }
        return cents;
    }

    public static boolean isFree(int cents) {
        return cents == 0;
    }
}
