using System.Reflection;
using System.Threading.Tasks;
using Codeferry.Probes;
using Codeferry.Running;
using Codeferry.Values;
using Codeferry.Wire;

namespace Codeferry.Testing;

record TestResult(string Name, string Result, string Message = "");

/// <summary>
/// Runs a project's test classes. It names each before it starts, so that a crash can be laid at its door.
/// </summary>
sealed class Suite(Heap heap, Snapshots? snapshots)
{
    const double SecondsATest = 120;
    const int MessageCharacters = 2_000;
    const BindingFlags Methods = Heap.Declared & ~BindingFlags.DeclaredOnly | BindingFlags.FlattenHierarchy;

    readonly List<TestResult> results = [];

    public List<TestResult> Run(List<string> skipped)
    {
        Measures.Begin("", long.MaxValue);
        (Surroundings.EffectsAllowed, Calls.Listener) = (true, snapshots);
        try
        {
            foreach (var type in heap.Assembly.GetTypes().Where(type => !type.IsAbstract || type.IsSealed)
                .OrderBy(type => type.FullName))
            {
                if (!skipped.Contains(type.FullName!) && !type.ContainsGenericParameters
                    && type.GetMethods(Methods).Where(Rows.IsTest).ToList() is [_, ..] tests)
                    Run(type, tests);
            }
        }
        finally
        {
            (Surroundings.EffectsAllowed, Calls.Listener) = (false, null);
        }
        return results;
    }

    /// <summary>NUnit makes one object for all of a class's tests, and xUnit one for each.</summary>
    void Run(Type type, List<MethodInfo> tests)
    {
        Server.Send(new { Running = type.FullName });
        var fixtures = new Dictionary<Type, object?>();
        var common = new Lazy<object?>(() => WithAll(Made(type, fixtures), type, "OneTimeSetUp"));
        foreach (var test in tests.OrderBy(test => test.MetadataToken))
        {
            string name = $"{type.FullName}.{test.Name}";
            bool alone = Rows.Marks(test, "Fact").Any();
            List<Row> rows = [];
            if (Rows.Skip(test) is { } reason)
                results.Add(new(name, "skipped", reason));
            else if (Attempt(name, () => rows = Rows.Of(test)) is { Result: not "passed" } broken)
                results.Add(broken);
            foreach (var (index, row) in rows.Index())
            {
                string numbered = test.GetParameters().Length == 0 ? name : $"{name}[{index + 1}]";
                results.Add(row.Skip != null ? new(numbered, "skipped", row.Skip)
                    : Attempt(numbered, () => Run(alone ? Made(type, fixtures) : common.Value, test, row, alone)));
            }
        }
        if (common.IsValueCreated)
            Attempt("", () => WithAll(common.Value, type, "OneTimeTearDown"));
    }

    void Run(object? instance, MethodInfo test, Row row, bool dispose)
    {
        var type = test.ReflectedType!;
        try
        {
            WithAll(instance, type, "SetUp");
            var method = test.IsGenericMethodDefinition ? test.MakeGenericMethod(
                [.. test.GetGenericArguments().Select(_ => row.Arguments[0]?.GetType() ?? typeof(object))]) : test;
            object? result = Invoke(instance, method, Rows.Fitted(row.Arguments, method.GetParameters()));
            if (Rows.ExpectedError(test) is { } expected)
                throw new ApplicationException($"Expected {expected.Name}, but nothing was thrown.");
            if (test.ReturnType != typeof(void) && result is not Task)
                Invoke(null, heap.Assembly.GetType("NUnit.Framework.Assert")!.GetMethod("AreEqual",
                    [typeof(object), typeof(object), typeof(string), typeof(object[])])!, [row.Expected, result, null, null]);
        }
        catch (Exception thrown) when (thrown.GetType() == Rows.ExpectedError(test))
        {
            // The test asks for it.
        }
        finally
        {
            WithAll(instance, type, "TearDown");
            if (dispose)
                (instance as IDisposable)?.Dispose();
        }
    }

    TestResult Attempt(string name, Action test)
    {
        Work.Allow(long.MaxValue);
        Watchdog.Allow(SecondsATest);
        snapshots?.NextEpisode();
        try
        {
            test();
            return new(name, "passed");
        }
        catch (Exception failure)
        {
            string message = $"{failure.GetType().Name}: {failure.Message}";
            return failure.GetType().Name == "TestSkipped" ? new(name, "skipped", failure.Message)
                : new(name, "failed", message[..Math.Min(message.Length, MessageCharacters)]);
        }
    }

    object? Made(Type type, Dictionary<Type, object?> fixtures)
    {
        if (type.IsAbstract)
            return null;
        var constructor = type.GetConstructors(Methods & ~BindingFlags.Static)[0];
        object?[] arguments = Array.ConvertAll(constructor.GetParameters(),
            each => fixtures.GetValueOrDefault(each.ParameterType) ?? (fixtures[each.ParameterType] =
            Activator.CreateInstance(each.ParameterType.IsInterface
                ? heap.Assembly.GetType("Xunit.Abstractions.TestOutputHelper")! : each.ParameterType)));
        return constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, arguments, null);
    }

    /// <summary>Calls the methods that have a mark, those of base classes first.</summary>
    static object? WithAll(object? instance, Type type, string mark)
    {
        foreach (var method in type.GetMethods(Methods).Where(method => Rows.Marks(method, mark).Any())
            .OrderBy(method => Heap.Lineage(method.DeclaringType).Count()))
            Invoke(instance, method, []);
        return instance;
    }

    static object? Invoke(object? instance, MethodInfo method, object?[] arguments)
    {
        object? result = method.Invoke(instance, BindingFlags.DoNotWrapExceptions, null, arguments, null);
        (result as Task)?.GetAwaiter().GetResult();
        return result;
    }
}
