public static partial class Support
{
    /// <summary>Whether an error blames an argument for something other than being null or out of range.</summary>
    public static bool IsArgumentError(object? error) =>
        error is FormatException or ArgumentException and not (ArgumentNullException or ArgumentOutOfRangeException);

    public static bool IsIndexError(object? error) =>
        error is IndexOutOfRangeException or ArgumentOutOfRangeException or IndexException;

    public static string ErrorText(Exception error, object? libraryNames = null) =>
        NameOf(error.GetType(), libraryNames) + (OwnMessage(error) is null ? "" : ": " + error.Message);

    public static string? CauseText(Exception? cause, object? libraryNames) =>
        cause is null ? null : TextOf(cause, libraryNames);

    public static T Wrapping<T>(Exception? cause, object? libraryNames) where T : Exception
    {
        var constructor = typeof(T).GetConstructor([typeof(string), typeof(Exception)])!;
        return (T)constructor.Invoke([CauseText(cause, libraryNames), cause]);
    }

    public static T WithCause<T>(T error, Exception? cause) where T : Exception
    {
        InnerOf(error) = cause;
        return error;
    }

    public static T AtOffset<T>(T error, int offset) where T : Exception
    {
        error.Data["offset"] = offset;
        return error;
    }

    public static List<Exception> Suppressed(Exception error) =>
        (List<Exception>)(error.Data["suppressed"] ??= new List<Exception>());

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "_innerException")]
    static extern ref Exception? InnerOf(Exception error);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "_message")]
    static extern ref string? OwnMessage(Exception error);

    public class FatalException(string? message = null, Exception? cause = null)
        : Exception(message, cause);

    public class AssertionException(string? message = null, Exception? cause = null)
        : FatalException(message, cause);

    public class IndexException(string? message = null, Exception? cause = null)
        : SystemException(message, cause);

    public class CharsetException(string? message = null, Exception? cause = null)
        : ArgumentException(message, cause);

    public class FormatStringException(string? message = null, Exception? cause = null)
        : ArgumentException(message, cause);

    public class InvalidPathException(string? message = null, Exception? cause = null)
        : ArgumentException(message, cause);

    public class PatternException(string? message = null, Exception? cause = null)
        : ArgumentException(message, cause);

    public class InputMismatchException(string? message = null, Exception? cause = null)
        : KeyNotFoundException(message, cause);

    public class EncodingException(string? message = null, Exception? cause = null)
        : IOException(message, cause);

    public class MalformedUrlException(string? message = null, Exception? cause = null)
        : IOException(message, cause);

    public class NotSerializableException(string? message = null, Exception? cause = null)
        : IOException(message, cause);

    public class ReflectionException(string? message = null, Exception? cause = null)
        : Exception(message, cause);

    public class TypeNotFoundException(string? message = null, Exception? cause = null)
        : ReflectionException(message, cause);

    public class BufferOverflowException(string? message = null, Exception? cause = null)
        : SystemException(message, cause);

    public class BufferUnderflowException(string? message = null, Exception? cause = null)
        : SystemException(message, cause);

    public class DateException(string? message = null, Exception? cause = null)
        : SystemException(message, cause);

    public class EmptyStackException(string? message = null, Exception? cause = null)
        : SystemException(message, cause);

    public class MissingResourceException(string? message = null, Exception? cause = null)
        : SystemException(message, cause);

    public class UncheckedIOException(string? message = null, Exception? cause = null)
        : SystemException(message, cause);

    public class ExecutionException(string? message = null, Exception? cause = null)
        : Exception(message, cause);

    public class InterruptedException(string? message = null, Exception? cause = null)
        : Exception(message, cause);

    public class NotCloneableException(string? message = null, Exception? cause = null)
        : Exception(message, cause);

    public class TextParseException(string? message = null, Exception? cause = null)
        : Exception(message, cause);

    public class UnknownAlgorithmException(string? message = null, Exception? cause = null)
        : Exception(message, cause);

    public class UriSyntaxException(string? message = null, Exception? cause = null)
        : Exception(message, cause);
}
