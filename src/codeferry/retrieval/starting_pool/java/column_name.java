static String columnName(int column) {
    if (column < 0) {
        throw new IllegalArgumentException("negative column: " + column);
    }
    String name = "";
    do {
        name = (char) ('A' + column % 26) + name;
        column = column / 26 - 1;
    } while (column >= 0);
    return name;
}
