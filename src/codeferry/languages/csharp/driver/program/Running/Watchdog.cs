using System.Runtime.ExceptionServices;
using System.Threading;
using Codeferry.Probes;

namespace Codeferry.Running;

/// <summary>
/// Ends project code that counting work cannot: code that waits, or that spends its time in a library.
/// </summary>
static class Watchdog
{
    /// <summary>The last words that tell the Python side why the process has gone.</summary>
    const string Stuck = "codeferry: out of time";
    const int PollMilliseconds = 100;
    const int GraceMilliseconds = 1000;
    const int StackBytes = 16 << 20;

    static long deadline = long.MaxValue;

    public static void Allow(double seconds) =>
        Volatile.Write(ref deadline, Environment.TickCount64 + (long)(1000 * seconds));

    public static void Rest() => Volatile.Write(ref deadline, long.MaxValue);

    /// <summary>Runs the task on a thread of its own, and watches it from this one.</summary>
    public static void Watch(Action task)
    {
        ExceptionDispatchInfo? failure = null;
        var worker = new Thread(() => failure = Failure(task), StackBytes);
        worker.Start();
        while (!worker.Join(PollMilliseconds))
        {
            if (Environment.TickCount64 - Volatile.Read(ref deadline) is > 0 and long late)
                End(worker, late > GraceMilliseconds);
        }
        Rest();
        failure?.Throw();
    }

    static ExceptionDispatchInfo? Failure(Action task)
    {
        try
        {
            task();
            return null;
        }
        catch (Exception failure)
        {
            return ExceptionDispatchInfo.Capture(failure);
        }
    }

    /// <summary>Asks first, and then gives up the process, since a thread cannot be killed.</summary>
    static void End(Thread worker, bool pastGrace)
    {
        Stop.Because("time_limit", "it ran out of time");
        if (worker.ThreadState.HasFlag(ThreadState.WaitSleepJoin))
            worker.Interrupt();
        if (pastGrace)
        {
            Console.OpenStandardError().Write(System.Text.Encoding.UTF8.GetBytes(Stuck));
            Environment.Exit(1);
        }
    }
}
