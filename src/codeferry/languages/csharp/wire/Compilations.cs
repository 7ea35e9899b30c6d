using System.Runtime.Loader;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Codeferry.Wire;

/// <summary>Compiles a project's files as a release build for the newest framework, whatever it targets.</summary>
public static class Compilations
{
    const string SymbolsFile = ".codeferry/Symbols.cs";

    // Newer frameworks have these in `System`, where they would rival a type that an older project declares.
    static readonly string[] NewerNames = ["DateOnly", "Half", "HashCode", "Index", "Lock", "Range", "TimeOnly"];

    static readonly CSharpParseOptions Usual =
        new(LanguageVersion.Latest, DocumentationMode.None, preprocessorSymbols:
    [
        "TRACE", "RELEASE", "NET", "NET10_0", "NETCOREAPP",
        .. "1_0 1_1 2_0 2_1 2_2 3_0 3_1".Split().Select(version => $"NETCOREAPP{version}_OR_GREATER"),
        .. Enumerable.Range(5, 6).Select(version => $"NET{version}_0_OR_GREATER"),
    ]);

    static CSharpParseOptions language = Usual;
    static List<string> libraries = [];

    static Compilations() => AssemblyLoadContext.Default.Resolving += (context, name) =>
        libraries.Find(path => Path.GetFileNameWithoutExtension(path) == name.Name) is { } found
            ? context.LoadFromAssemblyPath(Path.GetFullPath(found)) : null;

    /// <summary>Takes up a project's symbols and its restored libraries, for all that is compiled next.</summary>
    public static void Use(IReadOnlyDictionary<string, string> files, List<string> restored)
    {
        var symbols = Regex.Matches(files.GetValueOrDefault(SymbolsFile, ""), @"#define (\w+)");
        language = Usual.WithPreprocessorSymbols(
            Usual.PreprocessorSymbolNames.Concat(symbols.Select(each => each.Groups[1].Value)));
        libraries = restored;
    }

    /// <summary>Several projects become one assembly, so what each says about its own is blanked.</summary>
    public static SyntaxTree Parse(string path, string text)
    {
        var tree = CSharpSyntaxTree.ParseText(text, language, path, System.Text.Encoding.UTF8);
        var blanks = tree.GetCompilationUnitRoot().AttributeLists
            .Select(each => new TextChange(each.Span, Regex.Replace(each.ToString(), ".", " "))).ToList();
        return blanks.Count == 0 ? tree : tree.WithChangedText(tree.GetText().WithChanges(blanks));
    }

    public static CSharpCompilation Of(IEnumerable<SyntaxTree> trees)
    {
        bool topLevel = trees.Any(tree => tree.GetRoot().ChildNodes().OfType<GlobalStatementSyntax>().Any());
        var options = new CSharpCompilationOptions(
            topLevel ? OutputKind.ConsoleApplication : OutputKind.DynamicallyLinkedLibrary,
            allowUnsafe: true, warningLevel: 0, concurrentBuild: false, deterministic: true,
            nullableContextOptions: NullableContextOptions.Annotations);
        var references = Sdk.References.AddRange(libraries.Select(path => MetadataReference.CreateFromFile(path)));
        var compilation = CSharpCompilation.Create("Project", trees, references, options);
        return Aliases(compilation) is { Length: > 0 } aliases ? compilation.AddSyntaxTrees(Parse("", aliases)) : compilation;
    }

    static string Aliases(CSharpCompilation compilation) => string.Concat(
        compilation.GetSymbolsWithName(NewerNames.Contains, SymbolFilter.Type).GroupBy(each => each.Name)
            .Where(alike => alike.Count() == 1).Select(alike => (INamedTypeSymbol)alike.First())
            .Where(type => !type.IsGenericType && type.ContainingSymbol is not INamespaceSymbol { IsGlobalNamespace: true }
                && compilation.IsSymbolAccessibleWithin(type, compilation.Assembly))
            .Select(type => $"global using {type.Name} = global::{type};"));
}
