static int rotateBits(int word, int by) {
    return (word << by) | (word >>> -by);
}
