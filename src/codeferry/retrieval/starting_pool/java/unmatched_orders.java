static int unmatchedOrders(int[] orders) {
    int unmatched = 0;
    next:
    for (int i = 0; i < orders.length; i++) {
        for (int j = i + 1; j < orders.length; j++) {
            if (orders[i] == orders[j]) continue next;
        }
        unmatched++;
    }
    return unmatched;
}
