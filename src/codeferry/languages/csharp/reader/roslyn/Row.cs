using System.Collections;
using System.Globalization;

namespace Codeferry.Facts;

/// <summary>A JSON object that leaves out what is null, false or empty, as Python's structs default it.</summary>
sealed class Row : Dictionary<string, object>
{
    public const int None = -1;

    public Row With(string key, object? value)
    {
        if (value is not (null or false or "" or None or ICollection { Count: 0 }))
            this[key] = value;
        return this;
    }

    public Row Section(string key) => (Row)(this.GetValueOrDefault(key) ?? (this[key] = new Row()));

    /// <summary>A list of one value. Text goes as UTF-16 units, and fractions as numerals.</summary>
    public Row WithConstant(object? value) => With("constant", new[]
    {
        value switch
        {
            string text => text.Select(unit => (int)unit).ToArray(),
            char unit => (int)unit,
            float single => ((double)single).ToString(CultureInfo.InvariantCulture),
            double or decimal => Convert.ToString(value, CultureInfo.InvariantCulture),
            _ => value,
        },
    });
}
