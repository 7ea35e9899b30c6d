using System.Runtime.ExceptionServices;
using System.Text.Json;
using Codeferry.Building;
using Codeferry.Probes;
using Codeferry.Running;
using Codeferry.Testing;
using Codeferry.Values;
using Codeferry.Wire;

namespace Codeferry;

/// <summary>
/// Builds one project at a time and runs scripts and tests on it. The requests' shapes are in compiled/messages.py.
/// </summary>
static class Program
{
    static Runner runner = null!;

    static void Main()
    {
        ExceptionHandling.SetUnhandledExceptionHandler(thrown => (ScriptRun.Uncaught = thrown) != null);
        Server.Serve(request => request.Text("type") switch
        {
            "Load" => Load(request),
            "Run" => Each(request, script => runner.Observe(script, request.Flag("state"))),
            "Listen" => Each(request, script => Listen(script, Read<string[]>(request, "functions"))),
            "Test" => Test(request),
            var unknown => throw new ArgumentException($"unknown request {unknown}"),
        });
    }

    static object Load(JsonElement request)
    {
        runner?.Unload();
        var sources = Read<Dictionary<string, string>>(request, "sources");
        Compilations.Use(sources, Read<List<string>>(request, "libraries"));
        var build = Compiler.Compile(sources, Read<Catalogue>(request, "catalogue"), request.Flag("probes"));
        runner = new(build, Read<Dictionary<string, string>>(request, "library_types"));
        return new { Diagnostics = build.Problems, Branches = build.Probes?.Lines ?? [] };
    }

    /// <summary>Answers each script on a line of its own, so that a crash loses no other.</summary>
    static object? Each(JsonElement request, Func<JsonElement, object> answer)
    {
        runner.Each(request.List("scripts"), script => Server.Send(answer(script)));
        return null;
    }

    static object Listen(JsonElement script, string[] ids)
    {
        var snapshots = new Snapshots(runner.Shared, ids.Select(runner.Build.Catalogue.Function).OfType<Function>(),
            first: 6, perEpisode: 0, kept: 4);
        Calls.Listener = snapshots;
        runner.Rehearse(script);
        Calls.Listener = null;
        return snapshots.Scripts();
    }

    static object Test(JsonElement request)
    {
        var files = Read<Dictionary<string, string>>(request, "tests")
            .Concat(Read<Dictionary<string, string>>(request, "frameworks")).ToDictionary();
        var build = Compiler.WithTests(runner.Build, files);
        var unbuilt = build.Problems.Where(problem =>
            !build.Trees.Exists(tree => tree.FilePath == problem.File && tree.ToString().Contains("class ")));
        object? reply = null;
        build.Probes?.Install();
        Watchdog.Watch(() =>
        {
            var heap = new Heap(build, runner.LibraryTypes);
            var functions = build.Catalogue.Functions.Where(function => !function.Synthetic);
            var snapshots = build.Probes is null ? null
                : new Snapshots(new(heap, type => heap.IdOf(type) != null), functions, first: 24, perEpisode: 2,
                    kept: 32);
            var results = new Suite(heap, snapshots).Run(Read<List<string>>(request, "skipped"));
            var scripts = snapshots?.Scripts() ?? [];
            reply = new { Results = results, Scripts = scripts, Errors = build.Problems, Unbuilt = unbuilt };
        });
        return reply!;
    }

    static T Read<T>(JsonElement request, string key) => request.Get(key).Deserialize<T>(Server.Options)!;
}
