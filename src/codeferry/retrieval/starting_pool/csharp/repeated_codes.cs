using System.Collections.Generic;

static int RepeatedCodes(int[] codes)
{
    var seen = new Dictionary<int, int>();
    for (int i = 0; i < codes.Length; i++)
    {
        if (seen.ContainsKey(codes[i])) seen[codes[i]] = seen[codes[i]] + 1;
        else seen[codes[i]] = 1;
    }
    int repeated = 0;
    foreach (var entry in seen)
    {
        if (entry.Value > 1) repeated++;
    }
    return repeated;
}
