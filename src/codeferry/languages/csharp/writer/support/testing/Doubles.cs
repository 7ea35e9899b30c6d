public static partial class Checks
{
    /// <summary>
    /// What stands behind a mock or a spy, which is an object of a subclass made at run time. After Stubbing or
    /// Verifying, the next call on that object is described and not made.
    /// </summary>
    public sealed class Double(bool callsReal)
    {
        const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        static readonly ConditionalWeakTable<object, Double> Behind = [];
        static readonly Dictionary<Type, Type> Subclasses = [];
        static readonly List<MethodInfo> Methods = [];
        static readonly List<Func<object?, bool>> Matchers = [];
        static int _clock;

        readonly List<Call> _calls = [];
        readonly List<(Func<Call, bool> Fits, Queue<object> Answers)> _stubs = [];
        Action<Func<Call, bool>>? _describing;

        public static T Of<T>() => (T)Made(typeof(T), callsReal: false);

        public static T Spying<T>(T original) where T : notnull
        {
            object spy = Made(original.GetType(), callsReal: true);
            for (var type = original.GetType(); type != null; type = type.BaseType)
            {
                foreach (var field in type.GetFields(Members | BindingFlags.DeclaredOnly))
                    field.SetValue(spy, field.GetValue(original));
            }
            return (T)spy;
        }

        public static object Returning(object? value) => new Func<object?>(() => value);

        public static object Raising(object error) =>
            new Func<object?>(() => throw (Exception)(error is Type type ? RuntimeHelpers.GetUninitializedObject(type)
                : error));

        public static T Stubbing<T>(T mock, object[] answers) => Describing(mock,
            (own, fits) => own._stubs.Add((fits, new(answers))));

        public static object Times(int count) => (count, count);

        public static object AtLeast(int count) => (count, int.MaxValue);

        public static object AtMost(int count) => (0, count);

        public static T Verifying<T>(T mock, object? times) => Describing(mock,
            (own, fits) => Counted([.. own._calls.Where(fits)], times));

        public static T VerifyingNext<T>(object order, T mock, object? times) =>
            Describing(mock, (_, fits) => ((Order)order).VerifyNext(fits, times));

        public static void VerifyNoMore(object[] mocks) => Assert.True(CallsOn(mocks).All(call => call.IsVerified),
            "There were more calls.");

        public static void VerifyUnused(object[] mocks) => Assert.Empty(CallsOn(mocks));

        public static T Anything<T>() => Matching<T>(_ => true);

        public static T AnyValue<T>() => Matching<T>(value => value != null);

        /// <summary>Every method of a subclass starts with this, and calls its base unless it gets an answer.</summary>
        public static bool Answers(object mock, int method, object?[] arguments, out object? answer)
        {
            var (own, call) = (Behind.GetValue(mock, _ => null!), new Call(Methods[method], arguments, ++_clock));
            var result = call.Method.ReturnType;
            answer = result.IsValueType && result != typeof(void) ? Activator.CreateInstance(result) : null;
            if (own._describing is { } describing)
            {
                List<Func<object?, bool>> tests = Matchers.Count > 0 ? [.. Matchers]
                    : [.. arguments.Select(wanted => new Func<object?, bool>(
                        given => Support.AreEqualArrays(wanted, given)))];
                own._describing = null;
                Matchers.Clear();
                describing(other => other.Method == call.Method
                    && tests.Zip(other.Arguments).All(pair => pair.First(pair.Second)));
                return true;
            }
            own._calls.Add(call);
            if (own._stubs.FindLast(stub => stub.Fits(call)).Answers is not { } answers)
                return !own.CallsReal;
            answer = ((Func<object?>)(answers.Count > 1 ? answers.Dequeue() : answers.Peek()))();
            return true;
        }

        bool CallsReal => callsReal;

        static T Matching<T>(Func<object?, bool> test)
        {
            Matchers.Add(test);
            return default!;
        }

        static T Describing<T>(T mock, Action<Double, Func<Call, bool>> use)
        {
            var own = Behind.GetValue(mock!, _ => throw new ArgumentException("It is no mock."));
            own._describing = fits => use(own, fits);
            return mock;
        }

        static List<Call> CallsOn(object[] mocks) =>
            [.. mocks.SelectMany(mock => Behind.GetValue(mock, _ => null!)._calls).OrderBy(call => call.Time)];

        static void Counted(List<Call> calls, object? times)
        {
            var (least, most) = ((int, int))(times ?? (1, 1));
            Assert.InRange(calls.Count, least, most);
            calls.ForEach(call => call.IsVerified = true);
        }

        static object Made(Type type, bool callsReal)
        {
            if (!Subclasses.TryGetValue(type, out var subclass))
                subclass = Subclasses[type] = Subclass(type);
            object mock = RuntimeHelpers.GetUninitializedObject(subclass);
            Behind.Add(mock, new(callsReal));
            return mock;
        }

        static Type Subclass(Type type)
        {
            var assembly = AssemblyBuilder.DefineDynamicAssembly(new("Doubles"), AssemblyBuilderAccess.RunAndCollect);
            var module = assembly.DefineDynamicModule("Doubles");
            SeeInternals(assembly, module, type);
            var builder = module.DefineType(type.Name + "Double", TypeAttributes.Public,
                type.IsInterface ? null : type, type.IsInterface ? [type] : []);
            builder.DefineConstructor(MethodAttributes.Private, CallingConventions.Standard, []).GetILGenerator()
                .ThrowException(typeof(NotSupportedException));
            var methods = (type.IsInterface ? type.GetInterfaces() : []).Append(type)
                .SelectMany(each => each.GetMethods(Members));
            foreach (var method in methods.Where(CanReplace))
                Replace(builder, method);
            return builder.CreateType();
        }

        /// <summary>The runtime knows this attribute by its name, and the framework does not declare it.</summary>
        static void SeeInternals(AssemblyBuilder assembly, ModuleBuilder module, Type type)
        {
            var attribute = module.DefineType("System.Runtime.CompilerServices.IgnoresAccessChecksToAttribute",
                TypeAttributes.Public, typeof(Attribute));
            attribute.DefineConstructor(MethodAttributes.Public, CallingConventions.Standard, [typeof(string)])
                .GetILGenerator().Emit(OpCodes.Ret);
            assembly.SetCustomAttribute(new(attribute.CreateType().GetConstructors()[0],
                [type.Assembly.GetName().Name]));
        }

        static bool CanReplace(MethodInfo method) => method
            is { IsVirtual: true, IsFinal: false, IsGenericMethod: false }
            && method.GetBaseDefinition().DeclaringType != typeof(object)
            && method.GetParameters().All(each => each.ParameterType is { IsByRef: false, IsByRefLike: false });

        static void Replace(TypeBuilder builder, MethodInfo method)
        {
            var types = Array.ConvertAll(method.GetParameters(), each => each.ParameterType);
            var replacement = builder.DefineMethod(method.Name, MethodAttributes.Public | MethodAttributes.Virtual,
                method.ReturnType, types);
            var code = replacement.GetILGenerator();
            var (answer, answered) = (code.DeclareLocal(typeof(object)), code.DefineLabel());
            Methods.Add(method);
            code.Emit(OpCodes.Ldarg_0);
            code.Emit(OpCodes.Ldc_I4, Methods.Count - 1);
            code.Emit(OpCodes.Ldc_I4, types.Length);
            code.Emit(OpCodes.Newarr, typeof(object));
            for (short index = 0; index < types.Length; index++)
            {
                code.Emit(OpCodes.Dup);
                code.Emit(OpCodes.Ldc_I4, (int)index);
                code.Emit(OpCodes.Ldarg, (short)(index + 1));
                code.Emit(OpCodes.Box, types[index]);
                code.Emit(OpCodes.Stelem_Ref);
            }
            code.Emit(OpCodes.Ldloca, answer);
            code.Emit(OpCodes.Call, typeof(Double).GetMethod(nameof(Answers))!);
            if (method.IsAbstract)
            {
                code.Emit(OpCodes.Pop);
            }
            else
            {
                code.Emit(OpCodes.Brtrue, answered);
                for (short index = 0; index <= types.Length; index++)
                    code.Emit(OpCodes.Ldarg, index);
                code.Emit(OpCodes.Call, method);
                code.Emit(OpCodes.Ret);
            }
            code.MarkLabel(answered);
            if (method.ReturnType != typeof(void))
            {
                code.Emit(OpCodes.Ldloc, answer);
                code.Emit(OpCodes.Unbox_Any, method.ReturnType);
            }
            code.Emit(OpCodes.Ret);
        }

        public sealed record Call(MethodInfo Method, object?[] Arguments, int Time)
        {
            public bool IsVerified { get; set; }
        }

        /// <summary>Each verification looks only at the calls after those of the one before.</summary>
        public sealed class Order(object[] mocks)
        {
            int _time;

            public void VerifyNext(Func<Call, bool> fits, object? times)
            {
                var run = Later().SkipWhile(call => !fits(call)).TakeWhile(fits).ToList();
                run = run.Count == (((int, int))(times ?? (1, 1))).Item2 ? run : [.. Later().Where(fits)];
                Counted(run, times);
                _time = run.Count > 0 ? run[^1].Time : _time;
            }

            public void VerifyNoMore() => Assert.Empty(Later());

            IEnumerable<Call> Later() => CallsOn(mocks).Where(call => call.Time > _time);
        }
    }
}
