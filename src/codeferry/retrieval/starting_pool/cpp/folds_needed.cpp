int folds_needed(int length, int limit) {
    if (length <= 1 || length <= limit) return 0;
    return 1 + folds_needed(length - (length >> 1), limit);
}
