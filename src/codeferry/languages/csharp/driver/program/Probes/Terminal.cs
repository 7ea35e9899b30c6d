using System.Text;

namespace Codeferry.Probes;

/// <summary>
/// The project's standard streams. They are the same objects in every script, since statics capture them.
/// </summary>
public static class Terminal
{
    const int OutputBytes = 1 << 20;

    static readonly UTF8Encoding Utf8 = new(false);
    static readonly Input In = new();
    static readonly Output Out = new();
    static readonly StreamReader Reader = new(In, Utf8, false, leaveOpen: true);
    static readonly StreamWriter Writer = new(Out, Utf8, leaveOpen: true) { AutoFlush = true };

    internal static readonly TextReader TextIn = TextReader.Synchronized(new Unclosable(Reader));
    internal static readonly TextWriter TextOut = TextWriter.Synchronized(Writer);
    internal static readonly TextWriter TextError =
        TextWriter.Synchronized(new StreamWriter(Stream.Null, leaveOpen: true));

    public static Stream OpenStandardInput(int bufferSize = 0) => In;
    public static Stream OpenStandardOutput(int bufferSize = 0) => Out;

    internal static string Printed => Utf8.GetString(Out.ToArray());

    internal static void Begin(string stdin)
    {
        In.SetLength(0);
        In.Write(Utf8.GetBytes(stdin));
        In.Position = 0;
        Reader.DiscardBufferedData();
        Out.SetLength(0);
        Console.SetIn(TextIn);
        Console.SetOut(TextOut);
        Console.SetError(TextError);
    }

    /// <summary>
    /// `in`, `out` or `err` for a standard stream and for the library's wrappers around one, or null.
    /// </summary>
    internal static string? NameOf(object? stream) => stream switch
    {
        _ when stream == TextIn || stream == In => "in",
        _ when stream == TextOut || stream == Out => "out",
        _ when stream == TextError => "err",
        StreamReader reader => NameOf(reader.BaseStream),
        StreamWriter writer => NameOf(writer.BaseStream),
        BufferedStream buffered => NameOf(buffered.UnderlyingStream),
        _ => null,
    };

    sealed class Unclosable(TextReader inner) : TextReader
    {
        public override int Peek() => inner.Peek();
        public override int Read() => inner.Read();
        public override string? ReadLine() => inner.ReadLine();
    }

    class Input : MemoryStream
    {
        public override bool CanSeek => false;

        protected override void Dispose(bool disposing) { }
    }

    /// <summary>Drops what is printed after a stop: a real exit runs no `finally` block.</summary>
    sealed class Output : Input
    {
        public override void WriteByte(byte value) => Write([value], 0, 1);

        public override void Write(byte[] buffer, int offset, int count)
        {
            if (Surroundings.EffectsAllowed || Stop.Reason != null)
                return;
            if (Length + count > OutputBytes)
                Stop.Because("output_limit", $"it printed more than {OutputBytes} bytes");
            else
                base.Write(buffer, offset, count);
        }
    }
}
