using System;
using System.Globalization;
using System.Linq;

class Program
{
    static void Main()
    {
        var moment = new DateTime(2024, 2, 29, 13, 5, 9, 40);
        Console.WriteLine($"{moment} {moment.DayOfWeek} {moment.DayOfYear} {moment.Ticks} {moment:yyyy-MM-dd hh:mm tt}");
        foreach (string format in new[] { "d", "D", "o", "r", "s", "u", "Y", "ddd d MMM yy", "H'h'mm\\m ss.FFF", "%d", "ss.FFFF" })
            Console.WriteLine(moment.ToString(format, CultureInfo.InvariantCulture) + " / " + moment.Date.ToString(format));
        Console.WriteLine($"{moment.AddYears(1):s} {moment.AddMonths(-14):s} {moment.AddDays(307.5):s} {DateTime.MaxValue:o} {default(DateTime)}");
        TimeSpan span = moment - new DateTime(1999, 12, 31);
        Console.WriteLine($"{span} {span.TotalHours} {-span} {span * 0.5} {TimeSpan.FromMinutes(90) + TimeSpan.FromSeconds(1.5)} {span > TimeSpan.Zero}");
        moment += TimeSpan.FromHours(11);
        DateTime? later = moment;
        Console.WriteLine($"{moment.Month} {later == moment} {later?.Day} {new[] { moment, DateTime.MinValue }.Min().Year} {DateTime.DaysInMonth(1900, 2)}");
        foreach (string text in new[] { "31/12/2020 23:59", "31/11/2020 10:00", "1/1/2020 10:00", "01/01/2020 10:00 " })
            Console.WriteLine(DateTime.TryParseExact(text, "dd/MM/yyyy HH:mm", CultureInfo.InvariantCulture, DateTimeStyles.None, out var read) + " " + read);
        Console.WriteLine($"{DateTime.Parse("2021-03-04T05:06:07.25"):o} {DateTime.ParseExact("4 mar 21 5pm", "d MMM yy htt", null)}");
        try { new DateTime(2023, 2, 29); } catch (ArgumentOutOfRangeException) { Console.WriteLine("no such day"); }
    }
}
