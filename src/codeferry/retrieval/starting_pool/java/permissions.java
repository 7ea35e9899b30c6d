static String permissions(int level) {
    String rights = "";
    switch (level) {
        case 2:
            rights += "w";
        case 1:
            rights += "r";
            break;
        default:
            rights = "-";
    }
    return rights;
}
