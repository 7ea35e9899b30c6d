using System.Collections.Immutable;
using System.Reflection;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Codeferry.Facts;

/// <summary>Writes out Roslyn's operation trees, with each property under the name that Roslyn gives it.</summary>
sealed class Operations(Catalogue catalogue)
{
    static readonly HashSet<string> LeftOut = ["Locals", "ConditionLocals", "IgnoredBody", "InConversion", "OutConversion"];
    static readonly Dictionary<Type, PropertyInfo[]> Properties = [];

    public static List<string> Comments(IEnumerable<SyntaxTrivia> trivia) =>
    [
        .. trivia.Where(each => each.Kind() is SyntaxKind.SingleLineCommentTrivia or SyntaxKind.MultiLineCommentTrivia).Select(each => each.ToString()),
    ];

    public Row Describe(IOperation operation)
    {
        var row = new Row().With("kind", KindOf(operation)).With("type", catalogue.TypeNumber(operation.Type));
        if (operation.ConstantValue.HasValue)
            row.WithConstant(operation.ConstantValue.Value);
        foreach (var property in PropertiesOf(operation.GetType()))
            Add(row, property.Name, property.GetValue(operation));
        AddDetails(row, operation);
        if (operation.Syntax is StatementSyntax statement && operation.Parent?.Syntax != statement)
            AddComments(row, statement);
        return row;
    }

    public Row Attribute(AttributeData attribute) => new Row()
        .With("name", attribute.AttributeClass is { } type ? Names.Id(type) : null)
        .With("arguments", attribute.ConstructorArguments.Select(Describe).ToList())
        .With("named", attribute.NamedArguments.ToDictionary(each => each.Key, each => Describe(each.Value)));

    Row Describe(TypedConstant constant)
    {
        var row = new Row().With("type", catalogue.TypeNumber(constant.Type));
        if (constant is { Kind: TypedConstantKind.Array, IsNull: false })
            row.With("kind", "ArrayInitializer").Section("lists").With("ElementValues", constant.Values.Select(Describe).ToList());
        else if (constant is { Kind: TypedConstantKind.Type, Value: ITypeSymbol named })
            Add(row.With("kind", "TypeOf"), "TypeOperand", named);
        else
            row.With("kind", "Literal").WithConstant(constant.IsNull ? null : constant.Value);
        return row;
    }

    /// <summary>Several kinds have two names, and loops and case labels have kinds of their own.</summary>
    static string KindOf(IOperation operation) => operation switch
    {
        ILoopOperation loop => loop.LoopKind.ToString(),
        ICaseClauseOperation clause => $"{clause.CaseKind}Label",
        IBinaryOperation => "Binary",
        IUnaryOperation => "Unary",
        ITupleBinaryOperation => "TupleBinary",
        IMethodBodyOperation => "MethodBody",
        IConstructorBodyOperation => "ConstructorBody",
        { Kind: OperationKind.None, Syntax: StackAllocArrayCreationExpressionSyntax or ImplicitStackAllocArrayCreationExpressionSyntax } => "StackAlloc",
        { Kind: OperationKind.None } => operation.Syntax.Kind().ToString(),
        _ => operation.Kind.ToString(),
    };

    static PropertyInfo[] PropertiesOf(Type type) => Properties.GetValueOrDefault(type) ?? (Properties[type] =
    [
        .. type.GetInterfaces().Where(each => each.IsPublic && each != typeof(IOperation)).SelectMany(each => each.GetProperties())
            .Where(each => !LeftOut.Contains(each.Name)).DistinctBy(each => each.Name),
    ]);

    void Add(Row row, string name, object? value)
    {
        (string section, object? written) = value switch
        {
            IOperation part => ("parts", Describe(part)),
            IEnumerable<IOperation> parts => ("lists", parts.Select(Describe).ToList()),
            ITypeSymbol type => ("numbers", catalogue.TypeNumber(type)),
            ISymbol symbol and not ILabelSymbol => ("numbers", catalogue.Number(symbol)),
            CommonConversion conversion => ("words", conversion.IsImplicit ? "Implicit" : "Explicit"),
            Enum or true => ("words", value.ToString()),
            _ => ("", (object?)null),
        };
        if (written is not null)
            row.Section(section).With(name, written);
    }

    void AddDetails(Row row, IOperation operation)
    {
        switch (operation)
        {
            case IInvocationOperation { TargetMethod: var method }:
                row.With("type_arguments", catalogue.TypeNumbers(method.IsGenericMethod ? method.TypeArguments : method.ContainingType.TypeArguments));
                break;
            case IPropertyReferenceOperation { Property: { IsStatic: true, ContainingType: var owner } }:
                row.With("type_arguments", catalogue.TypeNumbers(owner.TypeArguments));
                break;
            case IBranchOperation { BranchKind: BranchKind.GoTo, Target: var label }:
                row.Section("numbers").With("Label", catalogue.Number(label));
                break;
            case ILabeledOperation or ICaseClauseOperation:
                row.Section("numbers").With("Label", catalogue.Number((operation as ILabeledOperation)?.Label ?? ((ICaseClauseOperation)operation).Label));
                break;
            case IForEachLoopOperation { Syntax: CommonForEachStatementSyntax loop }:
                Add(row, "ElementType", catalogue.Model(loop.SyntaxTree).GetForEachStatementInfo(loop).ElementType);
                break;
            case ILiteralOperation { Syntax: LiteralExpressionSyntax { Token.Text: ['0', 'x' or 'X', ..] } }:
                Add(row, "IsHexadecimal", true);
                break;
            case IFieldReferenceOperation { Field.ContainingType.IsTupleType: true, Instance: not null }:
                Add(row, "IsTupleItem", true);
                break;
            case { Kind: OperationKind.None }:
                Add(row, "Operands", operation.ChildOperations.ToImmutableArray());
                break;
        }
    }

    static void AddComments(Row row, StatementSyntax statement) => row
        .With("above", Comments(statement.GetLeadingTrivia()))
        .With("below", statement is BlockSyntax block ? Comments([.. block.OpenBraceToken.TrailingTrivia.Where(_ => !block.Statements.Any()), .. block.CloseBraceToken.LeadingTrivia]) : null)
        .With("beside", statement.GetLastToken().Parent == statement ? Comments(statement.GetTrailingTrivia()) : null);
}
