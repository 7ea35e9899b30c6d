static int foldsNeeded(int length, int limit) {
    if (length <= 1 || length <= limit) return 0;
    return 1 + foldsNeeded(length - (length >> 1), limit);
}
