static int parsePort(String text, int fallback) {
    if (!text.matches("[0-9]+")) return fallback;
    try {
        return Short.parseShort(text);
    } catch (NumberFormatException tooLarge) {
        return fallback;
    }
}
