public static partial class Support
{
    /// <summary>The kind of event for a level, which counts from 10 for debugging up to 40 for errors.</summary>
    public static TraceEventType EventAt(int level) =>
        level >= 40 ? TraceEventType.Error
        : level >= 30 ? TraceEventType.Warning
        : level >= 20 ? TraceEventType.Information
        : TraceEventType.Verbose;
}
