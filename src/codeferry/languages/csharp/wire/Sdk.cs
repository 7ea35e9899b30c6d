using System.Collections.Immutable;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using Microsoft.CodeAnalysis;

namespace Codeferry.Wire;

/// <summary>The parts of the SDK that the launcher has found.</summary>
public static class Sdk
{
    /// <summary>
    /// The reference assemblies of the framework, for compilations. Reusing them keeps Roslyn's caches warm.
    /// </summary>
    public static ImmutableArray<MetadataReference> References => Framework.References;

    [ModuleInitializer]
    internal static void FindRoslyn() => AssemblyLoadContext.Default.Resolving += (context, name) =>
    {
        string path = Path.Join(Environment.GetEnvironmentVariable("ROSLYN_FOLDER"), name.Name + ".dll");
        return File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
    };

    /// <summary>A class apart, since its types cannot be loaded before Roslyn is found.</summary>
    static class Framework
    {
        internal static readonly ImmutableArray<MetadataReference> References =
        [
            .. Directory.GetFiles(Pack(), "*.dll").Order().Select(path => MetadataReference.CreateFromFile(path)),
        ];

        static string Pack()
        {
            string packs = Environment.GetEnvironmentVariable("REFERENCE_PACKS")!;
            return Path.Join(Directory.GetDirectories(packs, "10.*").Max(), "ref", "net10.0");
        }
    }
}
