using System;
using System.Globalization;
using System.Numerics;
using codeferry.intrinsics;

namespace codeferry.prelude;

/// <summary>.NET's decimal has 96 bits of digits and at most 28 places. The pivot's has no limits.</summary>
public static class Decimals
{
    const int Places = 28;

    public static string Text(decimal value) => Pivot.PlainText(value == 0 ? Math.Abs(value) : value);

    public static decimal Multiply(decimal left, decimal right) => Fitted(Pivot.Product(left, right));

    public static decimal Divide(decimal left, decimal right)
    {
        if (right == 0)
            throw new DivideByZeroException("Attempted to divide by zero.");
        decimal quotient = Pivot.Normalised(Fitted(Pivot.Quotient(left, right, 3 * Places)));
        int least = Math.Max(Pivot.Scale(left) - Pivot.Scale(right), 0);
        return Pivot.Scale(quotient) < least ? Fitted(Pivot.HalfEven(quotient, least)) : quotient;
    }

    public static decimal Round(decimal value, int places, MidpointRounding mode)
    {
        if (places < 0 || places > Places)
            throw new ArgumentOutOfRangeException("decimals");
        if (Pivot.Scale(value) <= places)
            return value;
        return mode switch
        {
            MidpointRounding.ToEven => Pivot.HalfEven(value, places),
            MidpointRounding.AwayFromZero => Pivot.HalfUp(value, places),
            MidpointRounding.ToZero => Pivot.Down(value, places),
            MidpointRounding.ToNegativeInfinity => Pivot.Floor(value, places),
            _ => Pivot.Ceiling(value, places),
        };
    }

    /// <summary>A float keeps so many significant digits.</summary>
    public static decimal Of(double value, int digits)
    {
        if (!double.IsFinite(value))
            throw new OverflowException();
        decimal rounded = Pivot.Normalised(Significant(Pivot.Exactly(value), digits));
        return Fitted(Pivot.HalfEven(rounded, Math.Max(Pivot.Scale(rounded), 0)));
    }

    public static decimal Significant(decimal value, int digits) => Pivot.HalfEven(value, Pivot.Scale(value) - Pivot.Precision(value) + digits);

    public static bool IsDecimal(string text) => text != null && Numbers.IsFraction(Numbers.Bare(text));

    public static decimal Parse(string text) =>
        Numbers.IsFraction(Numbers.Bare(text)) ? Fitted(Pivot.ParseDecimal(Numbers.Bare(text).Replace(",", ""))) : throw Numbers.Malformed(text);

    static decimal Fitted(decimal value)
    {
        for (int places = Math.Min(Pivot.Scale(value), Places); places >= 0; places--)
        {
            decimal rounded = Pivot.HalfEven(value, places);
            if (Pivot.BitLength(BigInteger.Abs(Pivot.Unscaled(rounded))) <= 96)
                return rounded;
        }
        throw new OverflowException("Value was either too large or too small for a Decimal.");
    }
}
