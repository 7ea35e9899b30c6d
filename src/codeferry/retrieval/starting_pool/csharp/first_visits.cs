using System.Collections.Generic;

static List<int> FirstVisits(int[] pages)
{
    var seen = new HashSet<int>();
    var visits = new List<int>();
    foreach (int page in pages)
    {
        if (!seen.Contains(page))
        {
            seen.Add(page);
            visits.Add(page);
        }
    }
    return visits;
}
