using System.Numerics;
using System.Text.Json;
using Codeferry.Building;
using Codeferry.Probes;
using Codeferry.Values;
using Codeferry.Wire;

namespace Codeferry.Running;

/// <summary>
/// Samples the calls that functions receive, as scripts that start from a snapshot. Each is judged when its
/// function is next called, and those that led to a new branch are kept before any others.
/// </summary>
sealed class Snapshots(World world, IEnumerable<Function> functions, int first, int perEpisode, int kept)
    : Calls.IListener
{
    const int MostValues = 2_000;

    sealed class Sample(Function function)
    {
        public readonly Function Function = function;
        public readonly List<string> Novel = [], Others = [];
        public string? Latest;
        public long Calls;
        public int Taken, Episode, Discoveries;
    }

    readonly Dictionary<int, Sample> samples =
        functions.ToDictionary(function => function.Index, function => new Sample(function));
    int episode;

    /// <summary>A new test begins, which is likely to bring other values.</summary>
    public void NextEpisode() => episode++;

    /// <summary>Past its allowance, a function gets a snapshot each time its calls double.</summary>
    public bool Wants(int function)
    {
        if (!samples.TryGetValue(function, out var sample))
            return false;
        Judge(sample);
        if (sample.Episode != episode)
            (sample.Episode, sample.Taken) = (episode, Math.Min(sample.Taken, first - perEpisode));
        return BitOperations.IsPow2(++sample.Calls) | sample.Taken++ < first;
    }

    public void Received(int function, object? receiver, object?[] arguments)
    {
        var encoder = new Encoder(world.Heap, Purpose.Snapshot, MostValues);
        try
        {
            var statics = world.Statics.Changed(encoder);
            var step = new
            {
                Function = samples[function].Function.Id,
                Receiver = encoder.Encode(receiver),
                Arguments = Array.ConvertAll(arguments, argument => encoder.Encode(argument)),
            };
            if (step.Receiver is not Node node || node["$"] is not "token")
                samples[function].Latest =
                    JsonSerializer.Serialize(new { Steps = new[] { step }, Statics = statics }, Server.Options);
        }
        catch (Exception failure) when (failure is not Stop)
        {
            // It is too large or cannot be read, and nothing that goes wrong here may change how the call goes.
        }
    }

    public Dictionary<string, List<JsonElement>> Scripts() => samples.Values
        .Select(sample => (sample.Function.Id, Scripts: Chosen(sample)))
        .Where(each => each.Scripts.Count > 0)
        .ToDictionary();

    List<JsonElement> Chosen(Sample sample)
    {
        Judge(sample);
        string[] others = [.. sample.Others.Distinct()];
        new Random(0).Shuffle(others);
        var chosen = sample.Novel.Concat(others).Distinct().Take(Math.Max(kept, sample.Novel.Count));
        return [.. chosen.Select(text => JsonSerializer.Deserialize<JsonElement>(text, Server.Options))];
    }

    static void Judge(Sample sample)
    {
        int discoveries = Coverage.Discoveries(sample.Function.Index);
        lock (sample)
        {
            if (sample.Latest != null)
                (discoveries == sample.Discoveries ? sample.Others : sample.Novel).Add(sample.Latest);
            (sample.Latest, sample.Discoveries) = (null, discoveries);
        }
    }
}
