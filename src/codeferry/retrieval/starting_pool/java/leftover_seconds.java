static int leftoverSeconds(int seconds, int period) {
    if (seconds / 60 == 0) return seconds;
    return seconds % period;
}
