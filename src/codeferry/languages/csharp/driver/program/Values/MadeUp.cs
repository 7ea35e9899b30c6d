using System.Collections;
using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json;
using Codeferry.Building;
using Codeferry.Probes;

namespace Codeferry.Values;

/// <summary>A delegate or an object of an interface that acts as a `Stub` or a `Token` of `records.values`.</summary>
sealed class MadeUp(JsonElement description, Heap heap, Decoder decoder)
{
    static readonly ConditionalWeakTable<object, MadeUp> Made = [];
    static readonly ConditionalWeakTable<Type, Func<MadeUp, object>> Factories = [];

    readonly Dictionary<string, int> turns = [];

    public JsonElement Description => description;
    public List<object?[]> Calls { get; } = [];

    public static MadeUp? Behind(object value) => Made.TryGetValue(value, out var made) ? made : null;

    public object As(Type wanted)
    {
        var type = wanted == typeof(object) && heap.Find(description.Text("type")) is { IsInterface: true } named
            ? Heap.Closed(named) : wanted;
        object made = type == typeof(object) ? new Opaque()
            : type.IsSubclassOf(typeof(Delegate)) ? Factories.GetValue(type, Factory)(this)
            : type.IsClass && description.Text("$") == "token" ? RuntimeHelpers.GetUninitializedObject(Shells.Of(type))
            : DispatchProxy.Create(type, heap.Assembly.GetType(Compiler.RelayName)!);
        Made.Add(made, this);
        return made;
    }

    public object? Answer(MethodInfo method, object?[] arguments)
    {
        if (description.Text("$") == "token")
            throw Stop.Voided($"it looked inside a token for {description.Text("type")}");
        object? result = description.Text("behaviour") switch
        {
            "first_argument" => arguments.FirstOrDefault(),
            "ascending" => Compare(arguments[0], arguments[1]),
            "descending" => Compare(arguments[1], arguments[0]),
            _ => Next(method, arguments),
        };
        var type = method.ReturnType;
        return type == typeof(void) || Decoder.Fits(result, type) ? result
            : throw Stop.Voided($"a stub has no answer that fits {method.Name}");
    }

    object? Next(MethodInfo method, object?[] arguments)
    {
        Calls.Add(arguments);
        string id = description.Text("type") == "" ? ""
            : heap.Catalogue.FunctionsOf(Catalogue.NameOf(method.DeclaringType!))
            .FirstOrDefault(function => function.Name == method.Name
                && function.Signature.Length == arguments.Length)?.Id ?? "";
        var answers = description.TryGetProperty("answers", out var all) ? all.List(id) : [];
        if (answers.Count == 0 || method.ReturnType == typeof(void))
            return null;
        int turn = turns.GetValueOrDefault(id);
        turns[id] = turn + 1;
        return decoder.Decode(answers[turn % answers.Count], method.ReturnType);
    }

    static int Compare(object? left, object? right) =>
        left is string text ? Math.Sign(string.CompareOrdinal(text, right as string))
        : left is IComparable && left.GetType() == right?.GetType() ? Math.Sign(Comparer.Default.Compare(left, right))
        : throw Stop.Voided("a stub was asked to order values that have no order");

    static Func<MadeUp, object> Factory(Type type)
    {
        var invoke = type.GetMethod("Invoke")!;
        var self = Expression.Parameter(typeof(MadeUp));
        var parameters = Array.ConvertAll(invoke.GetParameters(), each => Expression.Parameter(each.ParameterType));
        var boxed = Expression.NewArrayInit(typeof(object),
            parameters.Select(each => Expression.Convert(each, typeof(object))));
        Expression answer = Expression.Call(self, nameof(Answer), null, Expression.Constant(invoke), boxed);
        var body = invoke.ReturnType == typeof(void) ? answer : Expression.Convert(answer, invoke.ReturnType);
        return Expression.Lambda<Func<MadeUp, object>>(Expression.Lambda(type, body, parameters), self).Compile();
    }

    sealed class Opaque
    {
        public override string ToString() => throw Stop.Voided("it looked inside a token");
    }
}

public class Relay : DispatchProxy
{
    protected override object? Invoke(MethodInfo? method, object?[]? arguments) =>
        MadeUp.Behind(this)!.Answer(method!, arguments!);
}
