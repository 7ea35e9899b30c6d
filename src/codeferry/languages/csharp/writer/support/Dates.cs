public static partial class Support
{
    public static DateOnly DateOf(int year, int month, int day) =>
        year is >= 1 and <= 9999 && month is >= 1 and <= 12 && day >= 1 && day <= DateTime.DaysInMonth(year, month)
            ? new(year, month, day)
            : throw new DateException($"Invalid date {year}-{month}-{day}");

    public static DateOnly ParseDate(string text) =>
        DateOnly.TryParseExact(Required(text), "O", out var date) ? date
            : throw new DateException($"Text '{text}' could not be parsed");

    public static DateOnly WithDay(DateOnly date, int day) => DateOf(date.Year, date.Month, day);

    public static int DaysInMonthOf(DateOnly date) => DateTime.DaysInMonth(date.Year, date.Month);

    /// <summary>The difference of the first parts that differ.</summary>
    public static int CompareDates(DateOnly first, DateOnly second) => first.Year != second.Year
        ? first.Year - second.Year
        : first.Month != second.Month ? first.Month - second.Month : first.Day - second.Day;

    public static DateTimeOffset Moment(long milliseconds) =>
        DateTimeOffset.FromUnixTimeMilliseconds(Math.Clamp(milliseconds, -62_000_000_000_000, 253_000_000_000_000));

    /// <summary>A zone that is not known is GMT.</summary>
    public static TimeZoneInfo ZoneNamed(string name)
    {
        if (TimeZoneInfo.TryFindSystemTimeZoneById(name, out var known))
            return known;
        var parts = Regex.Match(name, "^GMT([-+])([0-9]{1,2}):?([0-9]{2})?$").Groups;
        var offset = new TimeSpan(int.Parse("0" + parts[2].Value), int.Parse("0" + parts[3].Value), 0);
        string id = parts[0].Success ? $@"GMT{parts[1].Value}{offset:hh\:mm}" : "GMT";
        return TimeZoneInfo.CreateCustomTimeZone(id, parts[1].Value == "-" ? -offset : offset, id, id);
    }

    public static string ZoneAbbreviation(TimeZoneInfo zone, bool inSummer) =>
        (inSummer ? zone.DaylightName : zone.StandardName) is var name && name.Contains(' ')
            ? (name.StartsWith("Coordinated") ? "UTC" : string.Concat(name.Where(char.IsUpper)))
            : name;
}
