public static partial class Support
{
    /// <summary>What was written to memory can still be read afterwards, so that is left open.</summary>
    public static void Close(object? resource)
    {
        if (resource is IDisposable open && resource.GetType() != typeof(StringWriter) && resource is not MemoryStream
            && resource != Console.Out && resource != Console.In)
            open.Dispose();
    }

    public sealed class Closing(Action close) : IDisposable
    {
        public void Dispose() => close();
    }

    public static TextWriter WriterOver(Stream stream, string charset = "UTF-8") =>
        new StreamWriter(stream, EncodingNamed(charset), leaveOpen: stream is MemoryStream) { AutoFlush = true };

    public static Stream StreamUnder(TextWriter writer) => writer is StreamWriter own ? own.BaseStream
        : writer == Console.Error ? Console.OpenStandardError() : Console.OpenStandardOutput();

    public static T Appended<T>(T writer, string text) where T : TextWriter
    {
        writer.Write(text);
        return writer;
    }

    public static void WriteChars(TextWriter writer, char[] buffer, int start, int count) =>
        writer.Write(buffer, start, writer is WriterBase ? count : Required(buffer).AsSpan(start, count).Length);

    public static bool HasFailed(TextWriter writer)
    {
        writer.Flush();
        return false;
    }

    /// <summary>A writer that has only to write arrays, and can be told of each other kind of write.</summary>
    public abstract class WriterBase : TextWriter
    {
        public override Encoding Encoding => Encoding.Unicode;

        public virtual void WriteCode(int code) => Write([(char)code], 0, 1);

        public virtual void WritePart(string text, int start, int count) => Write(text.ToCharArray(start, count), 0,
            count);

        public virtual TextWriter Append(string text) => throw new NotSupportedException();

        public override void Write(char value) => WriteCode(value);

        public override void Write(string? text) => WritePart(text!, 0, text!.Length);

        public override void Write(char[] buffer, int start, int count) => Append(new(buffer, start, count));

        public override void Close() { }

        protected override void Dispose(bool disposing) => Close();
    }

    public class FilterWriter(TextWriter inner) : WriterBase
    {
        public TextWriter Inner => inner;

        public override void Write(char[] buffer, int start, int count) => inner.Write(buffer, start, count);

        public override void Flush() => inner.Flush();

        public override void Close() => Support.Close(inner);
    }

    /// <summary>The number of characters read, which is -1 at the end.</summary>
    public static int ReadChars(TextReader reader, char[] buffer, int start = 0, int? count = null)
    {
        int wanted = Required(buffer).AsSpan(start, count ?? buffer.Length).Length,
            read = reader.Read(buffer, start, wanted);
        return read == 0 && wanted > 0 ? -1 : read;
    }

    public static long SkipChars(TextReader reader, long count) =>
        Generate(reader.Read).Take(Counted(count)).TakeWhile(unit => unit >= 0).LongCount();

    public static long Transfer(TextReader reader, TextWriter writer)
    {
        string rest = reader.ReadToEnd();
        writer.Write(rest);
        return rest.Length;
    }

    public static IEnumerable<string> LinesOf(TextReader reader) => Generate(reader.ReadLine)
        .TakeWhile(line => line != null)!;

    /// <summary>A reader that has only to fill arrays, and gives -1 at the end.</summary>
    public abstract class ReaderBase : TextReader
    {
        public abstract int ReadSome(char[] buffer, int start, int count);

        public override int Read(char[] buffer, int start, int count) => Math.Max(ReadSome(buffer, start, count), 0);

        public override int Read()
        {
            char[] one = [' '];
            return ReadSome(one, 0, 1) < 0 ? -1 : one[0];
        }

        public override void Close() { }

        protected override void Dispose(bool disposing) => Close();
    }

    public sealed class PushbackReader(TextReader inner) : TextReader
    {
        readonly Stack<char> _pushed = [];

        public void PushBack(string text) => Enumerable.Reverse(text).ToList().ForEach(_pushed.Push);

        public override int Peek() => _pushed.TryPeek(out char unit) ? unit : inner.Peek();

        public override int Read() => _pushed.TryPop(out char unit) ? unit : inner.Read();
    }

    /// <summary>The number of bytes read, which is -1 at the end.</summary>
    public static int ReadBytes(Stream stream, sbyte[] buffer, int start = 0, int? count = null)
    {
        var room = Unsigned(buffer).AsSpan(start, count ?? buffer.Length);
        return stream.Read(room) is var read && read == 0 && room.Length > 0 ? -1 : read;
    }

    public static sbyte[] ReadAtMost(Stream stream, long count) =>
        [.. Generate(stream.ReadByte).Take(Counted(count)).TakeWhile(each => each >= 0).Select(each => (sbyte)each)];

    public static int Available(Stream stream) => stream.CanSeek ? (int)(stream.Length - stream.Position) : 0;

    /// <summary>A stream that has only to read, or to write, one byte.</summary>
    public abstract class StreamBase : Stream
    {
        public override bool CanRead => true;

        public override bool CanWrite => true;

        public override bool CanSeek => false;

        public override long Length => throw new NotSupportedException();

        public override long Position { get => Length; set => SetLength(value); }

        public virtual void WriteCode(int code) => throw new NotSupportedException();

        public virtual void WriteSome(sbyte[] buffer, int start, int count) =>
            Array.ForEach(buffer[start..(start + count)], each => WriteCode(each));

        public virtual int ReadSome(sbyte[] buffer, int start, int count)
        {
            sbyte[] read = ReadAtMost(this, count);
            read.CopyTo(buffer, start);
            return read.Length == 0 && count > 0 ? -1 : read.Length;
        }

        public override int Read(byte[] buffer, int start,
            int count) => Math.Max(ReadSome((sbyte[])(Array)buffer, start, count), 0);

        public override void Write(byte[] buffer, int start, int count) => WriteSome((sbyte[])(Array)buffer, start,
            count);

        public override void WriteByte(byte value) => WriteCode(value);

        public override void Flush() { }

        public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();

        public override void SetLength(long value) => throw new NotSupportedException();
    }

    /// <summary>
    /// Reads tokens and lines. It takes a line at a time from its reader, so that it can follow a terminal.
    /// </summary>
    public sealed class Scanner(TextReader reader) : IIterator<string>, IDisposable
    {
        Regex _delimiter = new(@"\s+");
        string _text = "";
        int _position;

        public Scanner DelimitedBy(Pattern delimiter)
        {
            (_delimiter, _text) = (delimiter.Compiled, _text + reader.ReadToEnd());
            return this;
        }

        public bool HasNext() => Peek() != null;

        public bool HasNext<T>() where T : INumber<T> => Peek() is { } token && Parses<T>(token.Text, out _);

        public string Next()
        {
            (string token, _position) = Peek() ?? throw new KeyNotFoundException();
            return token;
        }

        public T Next<T>() where T : INumber<T>
        {
            var (token, end) = Peek() ?? throw new KeyNotFoundException();
            _position = Parses(token, out T value) ? end
                : throw new InputMismatchException($"For input string: \"{token}\"");
            return value;
        }

        public bool HasNextLine() => _position < _text.Length || ReadMore();

        public string NextLine()
        {
            int end = HasNextLine() ? _text.IndexOf('\n', _position) : throw new KeyNotFoundException("No line found");
            string line = _text[_position..(end < 0 ? _text.Length : end)];
            _position = end < 0 ? _text.Length : end + 1;
            return line.TrimEnd('\r');
        }

        public void Dispose() => Close(reader);

        static bool Parses<T>(string token, out T value) where T : INumber<T> => T.TryParse(
            token, typeof(T) == typeof(double) ? NumberStyles.Float : NumberStyles.Integer,
                CultureInfo.InvariantCulture, out value!);

        (string Text, int End)? Peek()
        {
            while (true)
            {
                var delimiter = _delimiter.Match(_text, _position);
                int start = delimiter.Success && delimiter.Index == _position ? _position + delimiter.Length
                    : _position;
                if (start == _text.Length)
                {
                    if (ReadMore())
                        continue;
                    return null;
                }
                delimiter = _delimiter.Match(_text, start);
                delimiter = delimiter is { Length: 0 } && delimiter.Index == start ? delimiter.NextMatch() : delimiter;
                int end = delimiter.Success ? delimiter.Index : _text.Length;
                return (_text[start..end], end);
            }
        }

        bool ReadMore()
        {
            string? line = reader.ReadLine();
            (_text, _position) = (_text[_position..] + (line is null ? "" : line + "\n"), 0);
            return line != null;
        }
    }
}
