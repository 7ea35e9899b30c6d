static long nearestPercent(byte part, byte whole) {
    if (whole <= 0) return -1;
    double share = 100.0 * part / whole;
    return Math.round(share);
}
