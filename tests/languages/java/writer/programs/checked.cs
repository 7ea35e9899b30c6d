using System;
using System.IO;
using System.Linq;

class Program
{
    class Corrupt(string message) : IOException(message);

    static readonly int Start = Check(1);

    static int Check(int size) => size > 2 ? throw new Corrupt("too long") : size;

    static string Load(string name) => File.ReadAllText(name);

    public override string ToString() => Load("absent.txt");

    static void Main()
    {
        try { Load("absent.txt"); } catch (FileNotFoundException) { Console.WriteLine("no file"); }
        try { Console.WriteLine(new[] { Start, 3 }.Select(size => Check(size)).Sum()); } catch (Corrupt error) { Console.WriteLine(error.Message); }
        try { Console.WriteLine(new Program()); } catch (IOException) { Console.WriteLine("no text"); }
        try
        {
            try { Check(5); } catch (Exception) { Console.WriteLine("seen"); throw; }
        }
        catch (IOException error) { Console.WriteLine(error.Message); }
    }
}
