static int AverageScore(int[] scores)
{
    long total = 0;
    for (int i = 0; i < scores.Length; i++)
    {
        total += scores[i];
    }
    return scores.Length == 0 ? 0 : (int)(total / scores.Length);
}
