static int[] packPositive(int[] readings) {
    int[] packed = new int[readings.length];
    Arrays.fill(packed, -1);
    int next = 0, i = 0;
    while (i < readings.length) {
        if (readings[i++] > 0) packed[next++] = readings[i - 1];
    }
    return packed;
}
