static int averageScore(int[] scores) {
    long total = 0;
    for (int i = 0; i < scores.length; i++) {
        total += scores[i];
    }
    return scores.length == 0 ? 0 : (int) (total / scores.length);
}
