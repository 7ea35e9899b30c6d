static int[] swapEnds(int[] cards) {
    int[] before = cards.clone();
    for (int i = 0, j = cards.length - 1; i < j; i += 2, j--) {
        int card = cards[i];
        cards[i] = cards[j];
        cards[j] = card;
    }
    return before;
}
