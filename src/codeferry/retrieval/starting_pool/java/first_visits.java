static List<Integer> firstVisits(int[] pages) {
    Set<Integer> seen = new HashSet<>();
    List<Integer> visits = new ArrayList<>();
    for (int page : pages) {
        if (!seen.contains(page)) {
            seen.add(page);
            visits.add(page);
        }
    }
    return visits;
}
