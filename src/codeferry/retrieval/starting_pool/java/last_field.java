static String lastField(String row) {
    String[] fields = row.split(",");
    return fields.length > 0 ? fields[fields.length - 1] : "none";
}
