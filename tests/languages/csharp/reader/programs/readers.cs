using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using System.Numerics;

class Program
{
    public static void Main()
    {
        var r = new System.IO.StringReader("ab\ncde");
        var b = new char[2];
        Console.WriteLine(r.Peek() + " " + r.Read() + r.ReadLine() + r.Read(b, 0, 2) + b[1] + r.ReadToEnd() + r.Peek() + r.Read(b, 0, 1));
        var w = new System.IO.StringWriter();
        w.Write(1.5);
        w.WriteLine("{0}!", true);
        Console.WriteLine(w.ToString());
    }
}
