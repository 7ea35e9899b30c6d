using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Codeferry.Building;

/// <summary>
/// Cuts out the least that holds each compiler error: a using, an attribute, a body, a member or a type.
/// </summary>
static class Excision
{
    const string Throw = "throw Codeferry.Probes.Stop.Voided(\"it does not compile\")";

    /// <summary>Null when nothing smaller than the file holds the errors.</summary>
    public static SyntaxTree? Cut(SyntaxTree tree, IEnumerable<Diagnostic> errors)
    {
        var edits = new Edits(tree);
        foreach (var (span, text) in errors.SelectMany(Around).OrderByDescending(cut => cut.Span.Length))
            edits.Replace(span, text);
        var rest = edits.Apply();
        return rest.ToString() == tree.ToString() ? null : rest;
    }

    static IEnumerable<(TextSpan Span, string Text)> Around(Diagnostic error)
    {
        var holders =
            error.Location.SourceTree!.GetRoot().FindToken(error.Location.SourceSpan.Start).Parent!.AncestorsAndSelf()
            .TakeWhile(node => node is not (BaseNamespaceDeclarationSyntax or CompilationUnitSyntax)).ToList();
        var member = holders.Find(node => node is MemberDeclarationSyntax or UsingDirectiveSyntax);
        var inside = holders.TakeWhile(node => node != member).ToList();
        var body = inside.FindLast(node => node is BlockSyntax or ArrowExpressionClauseSyntax);
        // "Not all code paths return a value" and its like are reported on a method's name.
        body ??= error.Id is "CS0161" or "CS0177" or "CS0171" ? (member as BaseMethodDeclarationSyntax)?.Body : null;
        if (inside.Find(node => node is AttributeListSyntax) is { } attributes)
            yield return (attributes.Span, "");
        else if (member is GlobalStatementSyntax)
            yield return (member.Span, member.ToString().Contains(Throw) ? "" : $"{Throw};");
        else if (body != null && !body.ToString().Contains(Throw) && member is not BaseFieldDeclarationSyntax)
            yield return (body.Span, body is BlockSyntax ? $"{{ {Throw}; }}" : $"=> {Throw}");
        else if ((member ?? holders.LastOrDefault()) is { } whole)
            yield return (whole.Span, "");
    }
}
