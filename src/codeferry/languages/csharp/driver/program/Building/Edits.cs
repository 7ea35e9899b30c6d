using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Text;

namespace Codeferry.Building;

/// <summary>
/// Changes to a file's text that keep every line's number. Those at one place apply in the order given.
/// </summary>
sealed class Edits(SyntaxTree tree)
{
    readonly List<(TextSpan Span, string Text)> edits = [];

    public void Insert(int position, string text) => Replace(new(position, 0), text);

    public void Replace(TextSpan span, string text) => edits.Add((span, text));

    /// <summary>An edit inside what an earlier one replaced is dropped.</summary>
    public SyntaxTree Apply()
    {
        string source = tree.ToString();
        var result = new StringBuilder();
        int copied = 0;
        foreach (var (span, text) in edits.OrderBy(edit => edit.Span.Start).ThenBy(edit => !edit.Span.IsEmpty))
        {
            if (span.Start < copied)
                continue;
            result.Append(source, copied, span.Start - copied).Append(text);
            result.Append('\n', source.AsSpan(span.Start, span.Length).Count('\n'));
            copied = span.End;
        }
        return Wire.Compilations.Parse(tree.FilePath, result.Append(source.AsSpan(copied)).ToString());
    }
}
