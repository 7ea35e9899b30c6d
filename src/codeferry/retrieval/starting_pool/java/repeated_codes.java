static int repeatedCodes(int[] codes) {
    HashMap<Integer, Integer> seen = new HashMap<>();
    for (int i = 0; i < codes.length; i++) {
        if (seen.containsKey(codes[i])) seen.put(codes[i], seen.get(codes[i]) + 1);
        else seen.put(codes[i], 1);
    }
    int repeated = 0;
    for (Map.Entry<Integer, Integer> entry : seen.entrySet()) {
        if (entry.getValue() > 1) repeated++;
    }
    return repeated;
}
