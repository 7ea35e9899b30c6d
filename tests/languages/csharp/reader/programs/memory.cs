using System;
using System.Buffers;

interface IText { string Raw { get; } int Index { get; } string this[int at] { get; } }
interface ICodes { int[] Raw { get; } int Index { get; } int this[int at] { get; } }

class Line : IText, ICodes {
    public string Raw => "ab";
    public int Index => 1;
    int[] ICodes.Raw => new[] { 97, 98 };
    string IText.this[int at] => Raw.Substring(at, 1);
    int ICodes.this[int at] => Raw[at];
}

class Program {
    static readonly SearchValues<char> Quotes = SearchValues.Create("'\n");

    static void Main() {
        var line = new Line();
        IText text = line;
        ICodes codes = line;
        Console.WriteLine($"{line.Raw} {text.Raw} {codes.Raw.Length} {text[1]} {codes[1]} {codes.Index}");

        ReadOnlyMemory<char> cell = "x it's, ".AsMemory(1).Trim();
        Memory<char> copy = new char[7].AsMemory(2);
        cell.CopyTo(copy);
        Console.WriteLine($"{copy} {cell.Span.IndexOfAny(Quotes)} {cell.Span.IndexOfAny(',', 's')}");
    }
}
