static int slotOrDefault(int[] slots, int index) {
    try {
        return slots[index];
    } catch (ArrayIndexOutOfBoundsException outside) {
        return Integer.MIN_VALUE;
    }
}
