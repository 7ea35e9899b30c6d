namespace Codeferry.Probes;

/// <summary>Notes which branches are taken.</summary>
public static class Coverage
{
    static readonly List<int> Log = [];
    static bool[] taken = [];
    static int[] functionOf = [];
    static int[] discoveries = [];

    internal static int Mark => Log.Count;

    /// <summary>Always true, so that it can stand in a condition.</summary>
    public static bool Take(int probe)
    {
        if (!taken[probe])
            Discover(probe);
        return true;
    }

    internal static void Install(int[] functionOfProbe)
    {
        (functionOf, taken, discoveries) =
            (functionOfProbe, new bool[functionOfProbe.Length], new int[functionOfProbe.Length]);
        Log.Clear();
    }

    internal static int[] Taken()
    {
        lock (Log)
            return [.. Log];
    }

    /// <summary>A number that grows whenever the function takes a branch for the first time.</summary>
    internal static int Discoveries(int function) => discoveries[function];

    internal static void Rewind(int mark)
    {
        lock (Log)
        {
            for (; Log.Count > mark; Log.RemoveAt(Log.Count - 1))
            {
                taken[Log[^1]] = false;
                discoveries[functionOf[Log[^1]]]--;
            }
        }
    }

    static void Discover(int probe)
    {
        lock (Log)
        {
            taken[probe] = true;
            Log.Add(probe);
            discoveries[functionOf[probe]]++;
        }
    }
}
