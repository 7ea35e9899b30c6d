using System;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;

namespace Moq;

/// <summary>Makes an object whose every overridable method asks a function for its answer.</summary>
static class Proxies
{
    const BindingFlags Members = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;

    public static object Make(Type mocked, object[] arguments, Func<MethodInfo, object[], object> answer)
    {
        MethodInfo[] methods =
        [
            .. (mocked.IsInterface ? mocked.GetInterfaces().Prepend(mocked) : [mocked])
                .SelectMany(type => type.GetMethods(Members))
                .Where(method => method is { IsVirtual: true, IsFinal: false, IsGenericMethod: false }
                    && method.DeclaringType != typeof(object))
                .Where(method => method.GetParameters().All(each => !each.ParameterType.IsByRefLike)
                    || method.IsAbstract),
        ];
        var proxy = AssemblyBuilder.DefineDynamicAssembly(new("Mocks"), AssemblyBuilderAccess.RunAndCollect)
            .DefineDynamicModule("Mocks")
            .DefineType("Mock", TypeAttributes.Public, mocked.IsInterface ? null : mocked,
                mocked.IsInterface ? [mocked] : []);
        var relay = proxy.DefineField("Relay", typeof(Func<int, object[], object>),
            FieldAttributes.Public | FieldAttributes.Static);
        foreach (var (index, method) in methods.Index())
            Override(proxy, method, index, relay);
        foreach (var constructor in mocked.GetConstructors(Members).Where(each => each.IsPublic || each.IsFamily))
            Inherit(proxy, constructor);
        var made = proxy.CreateType();
        made.GetField(relay.Name)
            .SetValue(null, (Func<int, object[], object>)((index, given) => answer(methods[index], given)));
        return Activator.CreateInstance(made, arguments);
    }

    static void Inherit(TypeBuilder proxy, ConstructorInfo constructor)
    {
        var code = proxy.DefineConstructor(MethodAttributes.Public, CallingConventions.Standard, Types(constructor))
            .GetILGenerator();
        for (short position = 0; position <= Types(constructor).Length; position++)
            code.Emit(OpCodes.Ldarg, position);
        code.Emit(OpCodes.Call, constructor);
        code.Emit(OpCodes.Ret);
    }

    static void Override(TypeBuilder proxy, MethodInfo method, int index, FieldInfo relay)
    {
        var own = proxy.DefineMethod(method.Name + index, MethodAttributes.Private | MethodAttributes.Virtual,
            method.ReturnType, Types(method));
        proxy.DefineMethodOverride(own, method);
        var code = own.GetILGenerator();
        code.Emit(OpCodes.Ldsfld, relay);
        code.Emit(OpCodes.Ldc_I4, index);
        code.Emit(OpCodes.Ldc_I4, Types(method).Length);
        code.Emit(OpCodes.Newarr, typeof(object));
        foreach (var (position, type) in Types(method).Index()
            .Where(each => !each.Item.IsByRef && !each.Item.IsByRefLike))
        {
            code.Emit(OpCodes.Dup);
            code.Emit(OpCodes.Ldc_I4, position);
            code.Emit(OpCodes.Ldarg, (short)(position + 1));
            code.Emit(OpCodes.Box, type);
            code.Emit(OpCodes.Stelem_Ref);
        }
        code.Emit(OpCodes.Callvirt, relay.FieldType.GetMethod("Invoke"));
        if (method.ReturnType == typeof(void))
            code.Emit(OpCodes.Pop);
        else
            code.Emit(OpCodes.Unbox_Any, method.ReturnType);
        code.Emit(OpCodes.Ret);
    }

    static Type[] Types(MethodBase method) => Array.ConvertAll(method.GetParameters(), each => each.ParameterType);
}
