static int checksum(int[] values) {
    int hash = 17;
    for (int value : values) {
        hash = hash * 31 + value;
    }
    return hash;
}
