using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using System.Threading.Tasks;
using Codeferry.StandIns;

namespace Moq;

public enum MockBehavior { Loose, Strict, Default = Loose }

public static class It
{
    public static T IsAny<T>() => default;
    public static T IsNotNull<T>() => default;
    public static T Is<T>(Func<T, bool> match) => default;
}

public readonly record struct Times(int Least, int Most)
{
    public static Times Never() => Exactly(0);
    public static Times Once() => Exactly(1);
    public static Times AtMostOnce() => AtMost(1);
    public static Times AtLeastOnce() => AtLeast(1);
    public static Times Exactly(int callCount) => new(callCount, callCount);
    public static Times AtLeast(int callCount) => new(callCount, int.MaxValue);
    public static Times AtMost(int callCount) => new(0, callCount);
}

public static class Mock
{
    public static T Of<T>() where T : class => new Mock<T>().Object;
}

public class Mock<T> where T : class
{
    readonly List<Setup> setups = [];
    readonly List<(MethodInfo Method, object[] Arguments)> calls = [];
    readonly HashSet<object[]> verified = [];
    readonly MockBehavior behavior;

    public Mock(params object[] args) : this(MockBehavior.Default, args) { }

    public Mock(MockBehavior behavior, params object[] args)
    {
        this.behavior = behavior;
        Object = (T)Proxies.Make(typeof(T), args, Answer);
    }

    public T Object { get; }

    public Setup Setup(Expression<Action<T>> expression) => Add(new Setup(expression));
    public Setup<TResult> Setup<TResult>(Expression<Func<T, TResult>> expression) =>
        Add(new Setup<TResult>(expression));
    public Setup<TResult> SetupGet<TResult>(Expression<Func<T, TResult>> expression) => Setup(expression);
    public Sequence<TResult> SetupSequence<TResult>(Expression<Func<T, TResult>> expression) =>
        Add(new Sequence<TResult>(expression));
    public void VerifyGet<TResult>(Expression<Func<T, TResult>> expression, Times? times = null) =>
        Verify(expression, times);
    public void VerifyNoOtherCalls() => Checks.That(verified.Count == calls.Count, "no other calls", calls.Count);
    public void Verify(Expression<Action<T>> expression, Times? times = null) => Count(new Setup(expression), times);
    public void Verify(Expression<Action<T>> expression, Func<Times> times) => Verify(expression, times());
    public void Verify<TResult>(Expression<Func<T, TResult>> expression, Times? times = null) =>
        Count(new Setup(expression), times);
    public void Verify<TResult>(Expression<Func<T, TResult>> expression, Func<Times> times) =>
        Verify(expression, times());
    public void VerifyAll() => setups.ForEach(setup => Count(setup, null));

    TSetup Add<TSetup>(TSetup setup) where TSetup : Setup
    {
        setups.Add(setup);
        return setup;
    }

    void Count(Setup wanted, Times? times)
    {
        var found = calls.FindAll(call => wanted.Matches(call.Method, call.Arguments));
        verified.UnionWith(found.Select(call => call.Arguments));
        int count = found.Count;
        var (least, most) = times ?? Times.AtLeastOnce();
        Checks.That(least <= count && count <= most, $"{least} to {most} calls", count);
    }

    object Answer(MethodInfo method, object[] arguments)
    {
        calls.Add((method, arguments));
        var setup = setups.FindLast(each => each.Matches(method, arguments));
        Checks.That(setup != null || behavior != MockBehavior.Strict, "only calls that were set up", method.Name);
        setup?.Called?.Invoke(arguments);
        Type type = method.ReturnType;
        return setup?.Answer(arguments) ?? (
            type.IsArray ? Array.CreateInstance(type.GetElementType(), 0)
            : type.IsValueType && type != typeof(void) ? Activator.CreateInstance(type) : null);
    }
}

public class Setup(LambdaExpression expression)
{
    readonly MethodInfo target = (expression.Body as MethodCallExpression)?.Method
        ?? ((PropertyInfo)((MemberExpression)expression.Body).Member).GetMethod;
    readonly Predicate<object>[] matchers =
        (expression.Body as MethodCallExpression)?.Arguments.Select(Matcher).ToArray() ?? [];

    internal Func<object[], object> Answer = _ => null;

    internal Action<object[]> Called;

    public Setup Callback(Action action) => Calling(action);
    public Setup Callback<TFirst>(Action<TFirst> action) => Calling(action);
    public Setup Callback<TFirst, TSecond>(Action<TFirst, TSecond> action) => Calling(action);
    public void Throws(Exception exception) => Answer = _ => throw exception;
    public void Throws<TException>() where TException : Exception, new() => Throws(new TException());

    internal bool Matches(MethodInfo method, object[] arguments) =>
        method.GetBaseDefinition().HasSameMetadataDefinitionAs(target.GetBaseDefinition())
            && matchers.Zip(arguments, (matches, argument) => matches(argument)).All(holds => holds);

    protected static object Applied(Delegate function, object[] arguments) =>
        function.DynamicInvoke(arguments[..function.GetType().GetMethod("Invoke").GetParameters().Length]);

    protected Setup Calling(Delegate action)
    {
        Called = arguments => Applied(action, arguments);
        return this;
    }

    static Predicate<object> Matcher(Expression argument)
    {
        if (argument is UnaryExpression { NodeType: ExpressionType.Convert, Operand: MethodCallExpression converted }
            && converted.Method.DeclaringType == typeof(It))
            return Matcher(converted);
        if (argument is MethodCallExpression call && call.Method.DeclaringType == typeof(It))
            return call.Arguments is [var match] ? value =>
                (bool)((Delegate)Evaluated(match)).DynamicInvoke(value) : value =>
                    value != null || call.Method.Name == "IsAny";
        if (argument is NewArrayExpression { NodeType: ExpressionType.NewArrayInit } array)
        {
            var each = array.Expressions.Select(Matcher).ToList();
            return value => Checks.InOrder(each, value, (matches, item) => ((Predicate<object>)matches)(item));
        }
        object expected = Evaluated(argument);
        return value => Checks.Equal(expected, value);
    }

    static object Evaluated(Expression value) =>
        Expression.Lambda(value).Compile(preferInterpretation: true).DynamicInvoke();
}

public class Setup<TResult>(LambdaExpression expression) : Setup(expression)
{
    public void Returns(TResult value) => Answer = _ => value;
    public void Returns(Func<TResult> valueFunction) => Answer = _ => valueFunction();
    public void Returns<TFirst>(Func<TFirst, TResult> function) => Answer = arguments => Applied(function, arguments);
    public void Returns<TFirst, TSecond>(Func<TFirst, TSecond, TResult> function) =>
        Answer = arguments => Applied(function, arguments);
    public new Setup<TResult> Callback(Action action) => (Setup<TResult>)Calling(action);
    public new Setup<TResult> Callback<TFirst>(Action<TFirst> action) => (Setup<TResult>)Calling(action);
}

public class Sequence<TResult> : Setup
{
    readonly Queue<Func<object>> answers = [];

    public Sequence(LambdaExpression expression) : base(expression) =>
        Answer = _ => answers.TryDequeue(out var next) ? next() : null;

    public Sequence<TResult> Returns(TResult value) => Then(() => value);
    public new Sequence<TResult> Throws(Exception exception) => Then(() => throw exception);

    Sequence<TResult> Then(Func<object> answer)
    {
        answers.Enqueue(answer);
        return this;
    }
}

public static class ReturnsExtensions
{
    public static void ReturnsAsync<TResult>(this Setup<Task<TResult>> setup, TResult value) =>
        setup.Returns(Task.FromResult(value));
}
