using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Codeferry.Building;

// Probes for loops and branches. None changes what the compiler knows to be assigned or reachable.
sealed partial class Instrumenter
{
    const string Tick = $"{Probes}.Work.Tick();";

    void Flow(SyntaxNode node)
    {
        bool isLoopBody = node.Parent is WhileStatementSyntax or DoStatementSyntax or ForStatementSyntax
            or CommonForEachStatementSyntax;
        if (isLoopBody || node is GotoStatementSyntax)
            Around(node, $"{{ {Tick} {(node.Parent is CommonForEachStatementSyntax ? Take(node.Parent) : "")} ", " }",
                () => Choice(node));
        else
            Choice(node);
    }

    void Choice(SyntaxNode node)
    {
        if (node is SwitchSectionSyntax section)
            edits.Insert(section.Labels[^1].Span.End, Take(section));
        else if (node is SwitchExpressionArmSyntax { WhenClause: null } arm && Probe(arm) is { } probe)
            edits.Insert(arm.Pattern.Span.End, $" when {probe}");
        else if (node is SwitchStatementSyntax choice && MayMatchNothing(choice) && Take(choice) is not "" and var take)
            edits.Insert(choice.CloseBraceToken.SpanStart, $" default: {take} break; ");
        if (node is not (GotoStatementSyntax or LocalDeclarationStatementSyntax { IsConst: true }))
            base.Visit(node);
    }

    bool MayMatchNothing(SwitchStatementSyntax choice) =>
        choice.Sections.SelectMany(section => section.Labels).All(label => label is CaseSwitchLabelSyntax)
        && model.GetTypeInfo(choice.Expression)
            .Type?.SpecialType is >= SpecialType.System_Char and <= SpecialType.System_String
        && !model.GetConstantValue(choice.Expression).HasValue;

    /// <summary>The constants tell the compiler that each side still goes the way that the condition went.</summary>
    void Condition(ExpressionSyntax condition, Action inside)
    {
        if (IsTested(condition) && model.GetTypeInfo(condition).Type?.SpecialType == SpecialType.System_Boolean
            && Probe(condition) is { } yes)
            Around(condition, "((", $") && ({yes} || true) || {Probe(condition)} && false)", inside);
        else
            inside();
    }

    static bool IsTested(ExpressionSyntax expression)
    {
        if (Combines(expression))
            return false;
        SyntaxNode outer = expression;
        while (outer.Parent is ParenthesizedExpressionSyntax || outer.Parent.IsKind(SyntaxKind.LogicalNotExpression))
            outer = outer.Parent;
        return outer.Parent switch
        {
            IfStatementSyntax or WhileStatementSyntax or DoStatementSyntax or WhenClauseSyntax => true,
            ForStatementSyntax loop => loop.Condition == outer,
            ConditionalExpressionSyntax choice => choice.Condition == outer,
            var parent => parent != null && Combines(parent),
        };
    }

    static bool Combines(SyntaxNode node) =>
        node.Kind() is SyntaxKind.LogicalAndExpression or SyntaxKind.LogicalOrExpression
        or SyntaxKind.LogicalNotExpression or SyntaxKind.ParenthesizedExpression;

    void Lambda(AnonymousFunctionExpressionSyntax lambda)
    {
        bool isTree = model.GetTypeInfo(lambda).ConvertedType?.Name.EndsWith("Expression") ?? true;
        if (isTree || model.GetSymbolInfo(lambda).Symbol is not IMethodSymbol method)
            return;
        string entry = $"{Probes}.Work.Call(); {Take(lambda.Body)}";
        if (lambda.ExpressionBody is { } body)
            Around(body, Opening(method, body, entry), "; }");
        else
            Body(method, lambda.Block, null, default, entry);
    }

    string Take(SyntaxNode node) => Probe(node) is { } probe ? $" {probe};" : "";

    string? Probe(SyntaxNode node) => table is null || owner is null ? null
        : $"{Probes}.Coverage.Take({table.Add(owner, node.GetLocation().GetLineSpan().StartLinePosition.Line + 1)})";
}
