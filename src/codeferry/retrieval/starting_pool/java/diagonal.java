static double diagonal(int width, int height) {
    double squares = Math.pow(width, 2) + Math.pow(height, 2);
    return Math.max(1.0, Math.sqrt(squares));
}
