using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using Codeferry.Probes;

namespace Codeferry.Values;

/// <summary>Subclasses for tokens of a class. Calling a virtual method of one voids the script.</summary>
public static class Shells
{
    static readonly ConditionalWeakTable<Type, Type> Known = [];

    public static Exception LookedInside() => Stop.Voided("it looked inside a token");

    internal static Type Of(Type type) => Known.GetValue(type, Subclass);

    /// <summary>A concrete class has state that a shell would lack.</summary>
    static Type Subclass(Type type)
    {
        var shell = AssemblyBuilder.DefineDynamicAssembly(new("Shell"), AssemblyBuilderAccess.RunAndCollect)
            .DefineDynamicModule("Shell").DefineType("Shell", TypeAttributes.Public,
                type.IsAbstract ? type : throw Stop.Voided($"there is no token for {type.Name}"));
        Refuse(shell.DefineConstructor(MethodAttributes.Private, CallingConventions.Standard, []).GetILGenerator());
        foreach (var method in type.GetMethods(Heap.Declared & ~BindingFlags.DeclaredOnly).Where(CanReplace))
        {
            Refuse(shell.DefineMethod(method.Name, MethodAttributes.Public | MethodAttributes.Virtual,
                method.ReturnType,
                Array.ConvertAll(method.GetParameters(), each => each.ParameterType)).GetILGenerator());
        }
        return shell.CreateType();
    }

    static bool CanReplace(MethodInfo method) => method is { IsVirtual: true, IsFinal: false, IsGenericMethod: false }
        && (method.IsPublic || method.IsAbstract);

    static void Refuse(ILGenerator code)
    {
        code.Emit(OpCodes.Call, typeof(Shells).GetMethod(nameof(LookedInside))!);
        code.Emit(OpCodes.Throw);
    }
}
