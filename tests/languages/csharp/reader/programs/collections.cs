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
        var d = new Dictionary<string, List<int>>
        {
            ["a"] = new()
            {
                1
            },
            ["b"] = [2, 3]
        };
        d["a"].Add(5);
        if (d.TryGetValue("b", out var l))
            Console.WriteLine(l.Count);
        foreach (var(k, v)in d)
            Console.WriteLine(k + v.Sum());
        try
        {
            Console.WriteLine(d["z"]);
        }
        catch (KeyNotFoundException)
        {
            Console.WriteLine("knf");
        }

        var c = new Dictionary<char, int>();
        foreach (var ch in "hello")
            c[ch] = c.GetValueOrDefault(ch) + 1;
        c['h']++;
        c['e'] += 2;
        Console.WriteLine(string.Join(" ", c) + c.Keys.Count + c.Values.Max() + c.Remove('x') + c.ContainsKey('h'));
        var st = new Stack<int>();
        st.Push(1);
        st.Push(2);
        Console.WriteLine(string.Join(",", st) + st.Peek() + st.Pop() + st.Count);
        var q = new Queue<(int x, int y)>();
        q.Enqueue((1, 2));
        var(x, y) = q.Dequeue();
        (x, y) = (y, x);
        Console.WriteLine(x + "" + y);
        try
        {
            q.Dequeue();
        }
        catch (InvalidOperationException)
        {
            Console.WriteLine("empty");
        }

        var hs = new HashSet<int>
        {
            3,
            1
        };
        Console.WriteLine(hs.Add(3) + "" + hs.Add(2) + string.Join("", hs));
        hs.IntersectWith(new[] { 1, 2 });
        Console.WriteLine(hs.SetEquals([2, 1]));
        int[, ] g =
        {
            {
                1,
                2,
                3
            },
            {
                4,
                5,
                6
            }
        };
        g[1, 0] += 1;
        int t = 0;
        foreach (int e in g)
            t += e;
        Console.WriteLine(t + " " + g.GetLength(1) + g.Length);
        var a = new[]
        {
            3,
            1,
            2
        };
        Array.Sort(a);
        Array.Reverse(a);
        Console.WriteLine(string.Join("", a) + a[^1] + string.Join("", a[1..]) + a.Contains(2) + Array.IndexOf(a, 9));
        Array.Resize(ref a, 4);
        Console.WriteLine(a[3]);
        var li = new List<string>
        {
            "bb",
            "a",
            "ccc"
        };
        li.Sort((p, r) => r.Length.CompareTo(p.Length));
        li.Insert(1, "z");
        li.RemoveAt(0);
        Console.WriteLine(string.Join(",", li) + li[^1] + li.FindIndex(s => s == "a") + li.Find(s => s == "q"));
        var sd = new SortedDictionary<int, string>
        {
            {
                2,
                "b"
            },
            {
                1,
                "a"
            }
        };
        Console.WriteLine(sd.First().Value);
        var pq = new PriorityQueue<string, int>();
        pq.Enqueue("a", 2);
        pq.Enqueue("b", 1);
        pq.Enqueue("c", 2);
        while (pq.Count > 0)
            Console.Write(pq.Dequeue());
        var ll = new LinkedList<int>();
        ll.AddLast(1);
        ll.AddFirst(0);
        Console.WriteLine(ll.First.Value + "" + ll.Last.Value + ll.Count);
        try
        {
            Console.WriteLine(li[-1]);
        }
        catch (ArgumentOutOfRangeException)
        {
            Console.WriteLine("range");
        }

        var tp = (A: 1, B: 2, C: 3);
        tp.B = 9;
        Console.WriteLine(tp + "" + (tp == (1, 9, 3)));
        var ts = new List<(int, string)>
        {
            (2, "a"),
            (1, "z"),
            (1, "b")
        };
        ts.Sort();
        Console.WriteLine(string.Join("", ts));
        Span<int> sp = a.AsSpan(1);
        sp[0] = 7;
        Console.WriteLine(a[1] + "" + sp.Length);
    }
}
