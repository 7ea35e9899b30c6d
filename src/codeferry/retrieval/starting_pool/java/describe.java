static String describe(String name, int count, boolean open) {
    return name + ": " + String.format("%03d", count) + " " + open;
}
