static String maskDigits(String text) {
    StringBuilder masked = new StringBuilder();
    for (char c : text.toCharArray()) {
        if (c >= '0' && c <= '9') masked.append('#');
        else masked.append(c);
    }
    return masked.toString();
}
