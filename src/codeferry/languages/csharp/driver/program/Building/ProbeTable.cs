using Codeferry.Probes;

namespace Codeferry.Building;

/// <summary>Numbers the probes. Each function's entry has the function's own index.</summary>
sealed class ProbeTable
{
    readonly List<(Function Function, int Branch)> probes = [];
    readonly Dictionary<string, List<int>> lines = [];

    public ProbeTable(Catalogue catalogue)
    {
        foreach (var function in catalogue.Functions)
            Add(function, function.Line);
    }

    /// <summary>For each function, the line of each of its branches.</summary>
    public Dictionary<string, List<int>> Lines => probes
        .Where(probe => probe is { Branch: 0, Function.Role: not "ABSTRACT" })
        .ToDictionary(probe => probe.Function.Id, probe => lines[probe.Function.Id]);

    public int Add(Function function, int line)
    {
        lines.TryAdd(function.Id, []);
        probes.Add((function, lines[function.Id].Count));
        lines[function.Id].Add(line);
        return probes.Count - 1;
    }

    public void Install() => Coverage.Install([.. probes.Select(probe => probe.Function.Index)]);

    /// <summary>The branches behind some probes, by function and in order.</summary>
    public Dictionary<string, List<int>> Branches(int[] taken) => taken.Distinct().Order()
        .GroupBy(probe => probes[probe].Function.Id, probe => probes[probe].Branch)
        .ToDictionary(group => group.Key, group => group.ToList());
}
