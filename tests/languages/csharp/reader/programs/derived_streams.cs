using System;
using System.IO;
using System.Text;

class Program
{
    class Counting : StringReader
    {
        public Counting(string text) : base(text) { }
        public int Count { get; private set; }
        public override int Read() { Count++; return base.Read(); }
    }

    class Shouting : TextWriter
    {
        public readonly StringBuilder Heard = new StringBuilder();
        public override Encoding Encoding => Encoding.UTF8;
        public override void Write(char unit) => Heard.Append(char.ToUpperInvariant(unit));
    }

    static void Copy(TextReader reader, TextWriter writer)
    {
        for (string line; (line = reader.ReadLine()) != null;)
            writer.WriteLine("[{0}] {1}", line, line.Length);
    }

    static void Main()
    {
        var reader = new Counting("ab\r\ncd\re");
        Console.WriteLine($"{(char)reader.Read()} {(char)reader.Peek()} {reader.ReadLine()} {reader.Count}");
        var loud = new Shouting();
        Copy(reader, loud);
        loud.Write(1.5);
        Console.WriteLine(loud.Heard);
        var stream = new MemoryStream();
        var writer = new StreamWriter(stream);
        writer.Write("h\u00e9\nthere");
        writer.Flush();
        Console.WriteLine(stream.Length + " " + stream.Seek(1, SeekOrigin.Begin) + " " + stream.ReadByte());
        stream.Position = 0;
        using (var back = new StreamReader(stream))
            Copy(back, Console.Out);
    }
}
