using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Codeferry.Building;

// Sends unchecked integer arithmetic that can wrap through `Arithmetic`.
sealed partial class Instrumenter
{
    const string Arithmetic = $"{Probes}.Arithmetic";

    /// <summary>Whether it has dealt with the expression and its parts.</summary>
    bool Overflow(ExpressionSyntax node)
    {
        if (node is not (BinaryExpressionSyntax or AssignmentExpressionSyntax or PrefixUnaryExpressionSyntax
            or PostfixUnaryExpressionSyntax or CastExpressionSyntax))
            return false;
        switch (model.GetOperation(node), node)
        {
            case (IBinaryOperation { IsChecked: false } operation, BinaryExpressionSyntax binary)
                when Wraps(operation.OperatorKind, operation.Type):
                Around(node, $"{Arithmetic}.{operation.OperatorKind}<{operation.Type}>(", ")",
                    () => Operands(binary.Left, binary.OperatorToken, ",", binary.Right));
                return true;
            case (ICompoundAssignmentOperation { IsChecked: false, OutConversion.IsIdentity: true } operation,
                AssignmentExpressionSyntax assignment)
                when Wraps(operation.OperatorKind, operation.Type) && IsRepeatable(assignment.Left):
                Operands(assignment.Left, assignment.OperatorToken,
                    $"= {Arithmetic}.{operation.OperatorKind}<{operation.Type}>({assignment.Left},", assignment.Right);
                edits.Insert(node.Span.End, ")");
                return true;
            case (IUnaryOperation { IsChecked: false, OperatorKind: UnaryOperatorKind.Minus } operation,
                PrefixUnaryExpressionSyntax unary) when IsInteger(operation.Type):
                edits.Replace(unary.OperatorToken.Span, "");
                Around(unary.Operand, $"{Arithmetic}.Negate<{operation.Type}>(", ")");
                return true;
            case (IIncrementOrDecrementOperation { IsChecked: false,
                Target: ILocalReferenceOperation or IParameterReferenceOperation or IArrayElementReferenceOperation
                    or IFieldReferenceOperation } step, _)
                when IsInteger(step.Type) && !IsBound((ExpressionSyntax)step.Target.Syntax):
                Around(step.Target.Syntax, $"{Arithmetic}.Stepping(ref ",
                    $", {(step.Kind == OperationKind.Increment ? "true" : "false")})");
                return true;
            case (IConversionOperation { IsChecked: false,
                Conversion: { IsNumeric: true, IsImplicit: false } } conversion, CastExpressionSyntax cast)
                when IsInteger(conversion.Type) && IsNumber(conversion.Operand.Type):
                Around(cast.Expression, $" {Arithmetic}.Narrowing<{conversion.Operand.Type}, {conversion.Type}>(", ")");
                return true;
            default:
                return false;
        }
    }

    void Operands(ExpressionSyntax left, SyntaxToken between, string replacement, ExpressionSyntax right)
    {
        Visit(left);
        edits.Replace(between.Span, replacement);
        Visit(right);
    }

    static bool Wraps(BinaryOperatorKind kind, ITypeSymbol? type) =>
        type?.SpecialType is >= SpecialType.System_Int32 and <= SpecialType.System_UInt64
        && kind is BinaryOperatorKind.Add or BinaryOperatorKind.Subtract or BinaryOperatorKind.Multiply
            or BinaryOperatorKind.LeftShift or BinaryOperatorKind.RightShift or BinaryOperatorKind.UnsignedRightShift;

    static bool IsInteger(ITypeSymbol? type) =>
        type?.SpecialType is >= SpecialType.System_Char and <= SpecialType.System_UInt64;

    static bool IsNumber(ITypeSymbol? type) =>
        type?.SpecialType is >= SpecialType.System_Char and <= SpecialType.System_Double;

    static bool IsRepeatable(ExpressionSyntax place) =>
        !IsBound(place) && !place.ToString().Contains('\n') && place.DescendantNodesAndSelf().All(part =>
        part is SimpleNameSyntax or ThisExpressionSyntax or MemberAccessExpressionSyntax
            or ElementAccessExpressionSyntax or BracketedArgumentListSyntax
            or ArgumentSyntax or LiteralExpressionSyntax or BinaryExpressionSyntax or ParenthesizedExpressionSyntax);
}
