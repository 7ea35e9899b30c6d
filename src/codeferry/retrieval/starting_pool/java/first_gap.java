static int firstGap(int[] levels) {
    int i;
    for (i = 1; i < levels.length; i++) {
        if (levels[i] < levels[i - 1]) break;
    }
    return i;
}
