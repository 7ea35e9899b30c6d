using Microsoft.CodeAnalysis;

namespace Codeferry.Facts;

/// <summary>Ids for the pivot, and the names by which tables and the driver know a symbol.</summary>
static class Names
{
    public static string Id(ISymbol symbol) => symbol switch
    {
        INamespaceSymbol space => space.IsGlobalNamespace ? "" : space.ToDisplayString(),
        INamedTypeSymbol type => $"{Id(type.ContainingSymbol)}.{type.Name}{Arity(type)}".TrimStart('.'),
        IMethodSymbol { MethodKind: MethodKind.StaticConstructor } => $"{Id(symbol.ContainingType)}.<clinit>",
        IMethodSymbol method => $"{Id(method.ContainingSymbol)}.{Signature(method)}",
        _ => $"{Id(symbol.ContainingSymbol)}.{symbol.Name}",
    };

    public static string Binary(INamedTypeSymbol type) => type.ContainingType is { } outer
        ? $"{Binary(outer)}+{type.MetadataName}"
        : $"{Id(type.ContainingNamespace)}.{type.MetadataName}".TrimStart('.');

    /// <summary>Spread arguments always arrive as an array, and interpolated ones as a string.</summary>
    public static string Erased(IParameterSymbol parameter) => parameter switch
    {
        { IsParams: true, Type: INamedTypeSymbol { TypeArguments: [var element] } } => Erased(element) + "[]",
        _ when IsInterpolated(parameter) => "string",
        _ => Erased(parameter.Type),
    };

    public static bool IsInterpolated(IParameterSymbol parameter) => parameter.Type.Name.EndsWith("InterpolatedStringHandler");

    static string Erased(ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol array => $"{Erased(array.ElementType)}[{new string(',', array.Rank - 1)}]",
        ITypeParameterSymbol => "T",
        INamedTypeSymbol { OriginalDefinition.SpecialType: SpecialType.System_Nullable_T } nullable => Erased(nullable.TypeArguments[0]) + "?",
        INamedTypeSymbol { Name: "Func" or "Action" } function => function.Name + function.Arity,
        { Name: "ReadOnlySpan" } => "Span",
        { SpecialType: >= SpecialType.System_Boolean and <= SpecialType.System_String or SpecialType.System_Object } =>
            type.WithNullableAnnotation(NullableAnnotation.None).ToDisplayString(),
        _ => type.Name,
    };

    static string Arity(INamedTypeSymbol type) =>
        type is { Arity: > 0, DeclaringSyntaxReferences.IsEmpty: false } && type.ContainingSymbol is INamespaceOrTypeSymbol around
        && around.GetTypeMembers(type.Name).Count(other => !other.DeclaringSyntaxReferences.IsEmpty) > 1
            ? $"`{type.Arity}"
            : "";

    /// <summary>Simple names, unless an overload would then read the same.</summary>
    static string Signature(IMethodSymbol method)
    {
        string simple = Simple(method);
        var overloads = method.ContainingType?.GetMembers(method.Name).OfType<IMethodSymbol>() ?? [];
        if (method.DeclaringSyntaxReferences.IsEmpty || overloads.Count(other => Simple(other) == simple) < 2)
            return simple;
        var parameters = method.Parameters.Select(each => Shown(each.Type) + (each.RefKind == RefKind.None ? "" : "&"));
        string result = method.MethodKind == MethodKind.Conversion ? $":{Shown(method.ReturnType)}" : "";
        return $"{Own(method)}{(method.Arity > 0 ? $"`{method.Arity}" : "")}({string.Join(",", parameters)}){result}";
    }

    static string Shown(ITypeSymbol type) => type.ToDisplayString().Replace(" ", "");

    static string Simple(IMethodSymbol method) => $"{Own(method)}({string.Join(",", method.Parameters.Select(Erased))})";

    static string Own(IMethodSymbol method) => method.Name switch { ".ctor" => "<init>", "<Main>$" => "Main", var name => name };
}
