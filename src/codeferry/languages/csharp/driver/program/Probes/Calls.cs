using System.Threading;

namespace Codeferry.Probes;

/// <summary>Tells a listener what functions receive.</summary>
public static class Calls
{
    internal interface IListener
    {
        /// <summary>Asked on every call, before the arguments are boxed, so it must be cheap.</summary>
        bool Wants(int function);

        void Received(int function, object? receiver, object?[] arguments);
    }

    static readonly Lock Turn = new();

    /// <summary>Null when nothing is recorded.</summary>
    internal static IListener? Listener;

    public static bool Wants(int function) => Listener?.Wants(function) ?? false;

    public static void Received(int function, object? receiver, object?[] arguments)
    {
        if (Listener is { } listener)
            Unobserved(() => listener.Received(function, receiver, arguments));
    }

    /// <summary>
    /// Runs the driver's own work, such as filling a hash set, so that project code it reaches leaves no trace.
    /// </summary>
    internal static void Unobserved(Action action)
    {
        lock (Turn)
        {
            var (listener, mark, work, overflowed) = (Listener, Coverage.Mark, Work.Done, Arithmetic.Overflowed);
            bool hashed = Surroundings.Touched.ContainsKey("identity");
            Listener = null;
            try
            {
                action();
            }
            finally
            {
                (Listener, Work.Done, Arithmetic.Overflowed) = (listener, work, overflowed);
                Coverage.Rewind(mark);
                if (!hashed)
                    Surroundings.Touched.TryRemove("identity", out _);
            }
        }
    }
}
