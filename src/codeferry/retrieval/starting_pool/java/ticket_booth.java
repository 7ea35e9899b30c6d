class TicketBooth {
    private static final int LIMIT = 2;
    private static int sold = 0;

    static int sell(boolean refund) {
        if (sold >= LIMIT) throw new IllegalStateException("sold out");
        sold += refund ? -1 : 1;
        return left();
    }

    private static int left() {
        return LIMIT - sold;
    }
}
