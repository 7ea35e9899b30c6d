static String settingValue(String line) {
    int at = line.indexOf('=');
    if (at == -1 || line.startsWith("#")) return null;
    return line.substring(at + 1).trim();
}
