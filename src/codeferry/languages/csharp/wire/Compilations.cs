using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Codeferry.Wire;

/// <summary>Compiles a project's files as a release build for the newest framework, whatever it targets.</summary>
public static class Compilations
{
    static readonly CSharpParseOptions Language =
        new(LanguageVersion.Latest, DocumentationMode.None, preprocessorSymbols:
    [
        "TRACE", "RELEASE", "NET", "NET10_0", "NETCOREAPP",
        .. "1_0 1_1 2_0 2_1 2_2 3_0 3_1".Split().Select(version => $"NETCOREAPP{version}_OR_GREATER"),
        .. Enumerable.Range(5, 6).Select(version => $"NET{version}_0_OR_GREATER"),
    ]);

    public static SyntaxTree Parse(string path, string text) =>
        CSharpSyntaxTree.ParseText(text, Language, path, System.Text.Encoding.UTF8);

    public static CSharpCompilation Of(IEnumerable<SyntaxTree> trees)
    {
        bool topLevel = trees.Any(tree => tree.GetRoot().ChildNodes().OfType<GlobalStatementSyntax>().Any());
        var options = new CSharpCompilationOptions(
            topLevel ? OutputKind.ConsoleApplication : OutputKind.DynamicallyLinkedLibrary,
            allowUnsafe: true, warningLevel: 0, concurrentBuild: false, deterministic: true,
            nullableContextOptions: NullableContextOptions.Annotations);
        return CSharpCompilation.Create("Project", trees, Sdk.References, options);
    }
}
