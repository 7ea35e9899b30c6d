using System.Runtime.CompilerServices;
using System.Text.Json;
using Codeferry.Wire;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Codeferry.Facts;

/// <summary>Answers source files with their symbols and operation trees. The reply's shape is in facts.py.</summary>
static class FactServer
{
    // Parsing and binding a test library's stand-ins again for every request would be wasted.
    static readonly Dictionary<(string, string), SyntaxTree> Context = [];

    static void Main() => Server.Serve(Answer);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static object Answer(JsonElement request) => request.TryGetProperty("outline", out var text) ? Outline(text.GetString()!) : Describe(request);

    static object Describe(JsonElement request)
    {
        var libraries = request.GetProperty("libraries").EnumerateArray().Select(path => path.GetString()!);
        Compilations.Use(Files(request, "context").ToDictionary(), [.. libraries]);
        var sources = Files(request, "sources").Select(file => Compilations.Parse(file.Path, file.Text)).ToList();
        var context = Files(request, "context").Select(file => Context.GetValueOrDefault(file) ?? (Context[file] = Compilations.Parse(file.Path, file.Text)));
        var compilation = Compilations.Of([.. sources, .. context]);
        var errors = sources.SelectMany(tree => compilation.GetSemanticModel(tree).GetDiagnostics())
            .Where(each => each.Severity == DiagnosticSeverity.Error).ToList();
        var catalogue = new Catalogue(compilation, [.. sources], errors);
        var files = sources.ToDictionary(tree => tree.FilePath, catalogue.File);
        catalogue.DescribeAll();
        return new
        {
            catalogue.Types,
            catalogue.Symbols,
            Files = files,
            Problems = errors.Select(each => new
            {
                File = each.Location.SourceTree?.FilePath ?? "",
                Line = each.Location.GetLineSpan().StartLinePosition.Line + 1,
                Message = each.GetMessage(),
            }),
        };
    }

    /// <summary>What stands at the top level of a pasted text. Offsets count UTF-16 units.</summary>
    static object Outline(string text)
    {
        var root = (CompilationUnitSyntax)Compilations.Parse("", text).GetRoot();
        return new
        {
            UsingsEnd = root.Usings.LastOrDefault()?.Span.End ?? 0,
            Parts = root.Members.Select(member => new
            {
                Start = member.AttributeLists.LastOrDefault()?.Span.End ?? member.SpanStart,
                Kind = member switch
                {
                    GlobalStatementSyntax { Statement: LocalFunctionStatementSyntax } or MethodDeclarationSyntax => "function",
                    GlobalStatementSyntax { Statement: LocalDeclarationStatementSyntax } or FieldDeclarationSyntax => "variable",
                    GlobalStatementSyntax => "statement",
                    _ => "type",
                },
                IsStatic = member.DescendantTokens().TakeWhile(token => token.Text is not ("(" or "=" or ";")).Any(token => token.Text is "static" or "const"),
            }),
        };
    }

    static IEnumerable<(string Path, string Text)> Files(JsonElement request, string name) =>
        request.GetProperty(name).EnumerateObject().Select(file => (file.Name, file.Value.GetString()!));
}
