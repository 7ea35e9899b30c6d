using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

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

    /// <summary>Several projects become one assembly, so what each says about its own is blanked.</summary>
    public static SyntaxTree Parse(string path, string text)
    {
        var tree = CSharpSyntaxTree.ParseText(text, Language, path, System.Text.Encoding.UTF8);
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
        return CSharpCompilation.Create("Project", trees, Sdk.References, options);
    }
}
