using System.Reflection;
using System.Reflection.Emit;
using Codeferry.Probes;

namespace Codeferry.Running;

/// <summary>
/// Calls one method or constructor as reflection cannot: with spans, and without dispatching on the receiver.
/// A span travels as an array or as text, and a `ref` or `out` parameter as an array of one.
/// </summary>
sealed class Invoker
{
    readonly Func<object?, object?[], object?> invoke;

    public Invoker(MethodBase method, bool dispatched)
    {
        Parameters = method.GetParameters();
        Types = Array.ConvertAll(Parameters, each => !each.ParameterType.IsByRef ? each.ParameterType
            : each.IsIn ? each.ParameterType.GetElementType()! : Cell(each.ParameterType.GetElementType()!));
        Result = (method as MethodInfo)?.ReturnType ?? method.DeclaringType!;
        if (Types.Append(Result).Append(method.DeclaringType!)
            .Any(type => type.IsPointer || type.IsByRefLike && !IsSpan(type)))
            throw Stop.Voided($"cases cannot hold what {method.Name} takes or gives");
        var stub = new DynamicMethod(method.Name, typeof(object), [typeof(object), typeof(object[])],
            typeof(Invoker).Module, skipVisibility: true);
        Write(stub.GetILGenerator(), method, dispatched);
        invoke = stub.CreateDelegate<Func<object?, object?[], object?>>();
    }

    public ParameterInfo[] Parameters { get; }
    public Type[] Types { get; }
    public Type Result { get; }

    public object? Invoke(object? receiver, object?[] arguments) => invoke(receiver, arguments);

    static bool IsSpan(Type type) => type.IsByRefLike && type.Name.EndsWith("Span`1");

    static Type Cell(Type content) =>
        content.IsByRefLike ? throw Stop.Voided("cases cannot hold a reference to a span") : content.MakeArrayType();

    void Write(ILGenerator code, MethodBase method, bool dispatched)
    {
        if (method is MethodInfo { IsStatic: false })
        {
            code.Emit(OpCodes.Ldarg_0);
            code.Emit(method.DeclaringType!.IsValueType ? OpCodes.Unbox : OpCodes.Castclass, method.DeclaringType);
        }
        foreach (var (index, type) in Types.Index())
        {
            code.Emit(OpCodes.Ldarg_1);
            code.Emit(OpCodes.Ldc_I4, index);
            code.Emit(OpCodes.Ldelem_Ref);
            Argument(code, Parameters[index], type);
        }
        if (method is MethodInfo called)
            code.Emit(dispatched && !called.IsStatic ? OpCodes.Callvirt : OpCodes.Call, called);
        else
            code.Emit(OpCodes.Newobj, (ConstructorInfo)method);
        var result = Result.IsByRef ? Result.GetElementType()! : Result;
        if (Result.IsByRef)
            code.Emit(OpCodes.Ldobj, result);
        if (result == typeof(void))
            code.Emit(OpCodes.Ldnull);
        else if (IsSpan(result))
            code.Emit(OpCodes.Call, Conversion("From", result));
        else
            code.Emit(OpCodes.Box, result);
        code.Emit(OpCodes.Ret);
    }

    static void Argument(ILGenerator code, ParameterInfo parameter, Type type)
    {
        if (IsSpan(type))
            code.Emit(OpCodes.Call, Conversion("To", type));
        else
            code.Emit(OpCodes.Unbox_Any, type);
        if (parameter.ParameterType.IsByRef && parameter.IsIn)
        {
            var copy = code.DeclareLocal(type);
            code.Emit(OpCodes.Stloc, copy);
            code.Emit(OpCodes.Ldloca, copy);
        }
        else if (parameter.ParameterType.IsByRef)
        {
            code.Emit(OpCodes.Ldc_I4_0);
            code.Emit(OpCodes.Ldelema, type.GetElementType()!);
        }
    }

    static MethodInfo Conversion(string direction, Type span) =>
        typeof(Spans).GetMethod(direction + span.Name[..^2])!.MakeGenericMethod(span.GenericTypeArguments);

    static class Spans
    {
        public static Span<T> ToSpan<T>(object? items) => (T[]?)items;
        public static ReadOnlySpan<T> ToReadOnlySpan<T>(object? items) =>
            (T[]?)(items is string text ? text.ToCharArray() : items);
        public static object FromSpan<T>(Span<T> span) => span.ToArray();
        public static object FromReadOnlySpan<T>(ReadOnlySpan<T> span) =>
            typeof(T) == typeof(char) ? span.ToString() : span.ToArray();
    }
}
