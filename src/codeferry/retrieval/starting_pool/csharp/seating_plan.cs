static int[][] SeatingPlan(sbyte rows, sbyte seats)
{
    if (rows < 0 || seats < 0) return null;
    int[][] plan = new int[rows + 1][];
    for (int i = 0; i <= rows; i++)
    {
        plan[i] = new int[seats + 1];
        for (int j = 0; j <= seats; j++)
        {
            if (i == 0 || j == 0) plan[i][j] = 1;
            else plan[i][j] = (plan[i - 1][j] + 2 * plan[i][j - 1]) % 97;
        }
    }
    return plan;
}
