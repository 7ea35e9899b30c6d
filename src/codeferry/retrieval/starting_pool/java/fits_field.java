static boolean fitsField(String text, int width) {
    return text != null && !text.isEmpty() && text.length() <= width;
}
