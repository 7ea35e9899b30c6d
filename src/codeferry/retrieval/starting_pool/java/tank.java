class Tank {
    private final int capacity;
    private int level;

    Tank(int capacity) {
        this.capacity = Math.max(capacity, 0);
    }

    boolean pour(int amount) {
        if (amount < 0 || amount > capacity - level) return false;
        level += amount;
        return true;
    }
}
