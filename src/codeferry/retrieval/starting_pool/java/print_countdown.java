static void printCountdown(byte from) {
    for (int i = from; i > 0; i -= 3) {
        System.out.print(i + " ");
    }
    System.out.println("Go");
}
