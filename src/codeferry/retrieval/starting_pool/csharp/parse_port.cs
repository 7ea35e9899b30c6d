using System;
using System.Linq;

static int ParsePort(string text, int fallback)
{
    if (text.Length == 0 || !text.All(char.IsAsciiDigit)) return fallback;
    try
    {
        return short.Parse(text);
    }
    catch (OverflowException)
    {
        return fallback;
    }
}
