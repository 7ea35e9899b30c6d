using System.Reflection;
using System.Reflection.Emit;
using Codeferry.Probes;

namespace Codeferry.Running;

/// <summary>
/// Calls one method or constructor as reflection cannot: without dispatching on the receiver.
/// A `ref` or `out` parameter travels as an array of one.
/// </summary>
sealed class Invoker
{
    readonly Func<object?, object?[], object?> invoke;

    public Invoker(MethodBase method, bool dispatched)
    {
        Parameters = method.GetParameters();
        Result = (method as MethodInfo)?.ReturnType ?? method.DeclaringType!;
        if (Parameters.Select(each => each.ParameterType).Concat([Result, method.DeclaringType!]).Any(LivesOnStack))
            throw Stop.Voided($"cases cannot hold the spans or pointers of {method.Name}");
        Types = Array.ConvertAll(Parameters, Carrier);
        var stub = new DynamicMethod(method.Name, typeof(object), [typeof(object), typeof(object[])],
            typeof(Invoker).Module, skipVisibility: true);
        Write(stub.GetILGenerator(), method, dispatched);
        invoke = stub.CreateDelegate<Func<object?, object?[], object?>>();
    }

    public ParameterInfo[] Parameters { get; }
    public Type[] Types { get; }
    public Type Result { get; }

    public object? Invoke(object? receiver, object?[] arguments) => invoke(receiver, arguments);

    static bool LivesOnStack(Type type) =>
        type.IsByRef ? LivesOnStack(type.GetElementType()!) : type.IsPointer || type.IsByRefLike;

    static Type Carrier(ParameterInfo parameter) => parameter.ParameterType switch
    {
        { IsByRef: false } type => type,
        var reference when parameter.IsIn => reference.GetElementType()!,
        var reference => reference.GetElementType()!.MakeArrayType(),
    };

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
        else
            code.Emit(OpCodes.Box, result);
        code.Emit(OpCodes.Ret);
    }

    static void Argument(ILGenerator code, ParameterInfo parameter, Type type)
    {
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
}
