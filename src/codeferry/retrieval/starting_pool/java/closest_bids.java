static long closestBids(int[] bids) {
    Arrays.sort(bids);
    long gap = Integer.MAX_VALUE;
    for (int i = bids.length - 1; i >= 1; i--) {
        gap = Math.min(gap, Math.abs((long) bids[i] - bids[i - 1]));
    }
    return gap;
}
