public static partial class Support
{
    /// <summary>The lowest number over minus one wraps, where the operator would throw.</summary>
    public static T Divide<T>(T dividend, T divisor) where T : IBinaryInteger<T> =>
        T.IsNegative(divisor) && divisor == T.AllBitsSet ? -dividend : dividend / divisor;

    /// <summary>That of the lowest number over minus one is zero, where the operator would throw.</summary>
    public static T Remainder<T>(T dividend, T divisor) where T : IBinaryInteger<T> =>
        T.IsNegative(divisor) && divisor == T.AllBitsSet ? T.Zero : dividend % divisor;

    /// <summary>Rounds towards minus infinity.</summary>
    public static T FloorDivide<T>(T dividend, T divisor) where T : IBinaryInteger<T> =>
        Divide(dividend, divisor) - (FloorModulo(dividend, divisor) == Remainder(dividend, divisor) ? T.Zero : T.One);

    public static double FloorDivide(double dividend, double divisor) =>
        Math.Round((dividend - FloorModulo(dividend, divisor)) / divisor);

    /// <summary>Takes the divisor's sign.</summary>
    public static T FloorModulo<T>(T dividend, T divisor) where T : IBinaryInteger<T>
    {
        T rest = Remainder(dividend, divisor);
        return !T.IsZero(rest) && T.IsNegative(rest) != T.IsNegative(divisor) ? rest + divisor : rest;
    }

    public static double FloorModulo(double dividend, double divisor)
    {
        double rest = dividend % divisor;
        return rest == 0 ? Math.CopySign(0, divisor) : (rest < 0) != (divisor < 0) ? rest + divisor : rest;
    }

    /// <summary>The lowest number stays as it is, where Math.Abs would throw.</summary>
    public static T Abs<T>(T value) where T : IBinaryInteger<T> => T.IsNegative(value) ? -value : value;

    public static T Wrap<T>(BigInteger value) where T : IBinaryInteger<T> => T.CreateTruncating(value);

    public static T ShiftExactly<T>(T value, int count) where T : IBinaryInteger<T> =>
        T.CreateChecked(BigInteger.CreateTruncating(value) << Math.Min(count, 128));

    /// <summary>A count beyond the width leaves only the sign.</summary>
    public static T ShiftRight<T>(T value, int count) where T : IBinaryInteger<T> =>
        count < 8 * value.GetByteCount() ? value >> count : T.IsNegative(value) ? T.AllBitsSet : T.Zero;

    /// <summary>The nearest double, where a cast would truncate.</summary>
    public static double ToDouble(BigInteger value) =>
        value.GetBitLength() < 64 ? (long)value : double.Parse(value.ToString(), CultureInfo.InvariantCulture);

    public static T NumberAs<T>(object number) where T : INumber<T> => number switch
    {
        double or float => T.CreateSaturating(Convert.ToDouble(number)),
        IConvertible => T.CreateTruncating(Convert.ToInt64(number)),
        _ when typeof(T) == typeof(double) => T.CreateTruncating(
            double.Parse(number.ToString()!, CultureInfo.InvariantCulture)),
        _ => T.CreateTruncating(number as BigInteger?
            ?? BigDecimal.Parse(number.ToString()!).Rescaled(0, RoundingMode.Down).Unscaled),
    };

    /// <summary>An optional sign and digits, with no white space around them.</summary>
    public static T ParseInteger<T>(string? text, int radix = 10) where T : IBinaryInteger<T>
    {
        string digits = text is ['+' or '-', .. var rest] ? rest : text ?? "";
        if (radix == 10 && digits.All(char.IsAsciiDigit)
            && T.TryParse(text, CultureInfo.InvariantCulture, out T? plain))
            return plain;
        if (digits != "" && digits.All(unit => DigitOf(unit, radix) >= 0))
        {
            var value = digits.Aggregate(BigInteger.Zero, (sum, unit) => sum * radix + DigitOf(unit, radix));
            value = text![0] == '-' ? -value : value;
            if (BigInteger.CreateTruncating(T.CreateTruncating(value)) == value)
                return T.CreateTruncating(value);
        }
        throw new FormatException(text is null ? "Cannot parse null string"
            : $"For input string: \"{text}\"" + (radix == 10 ? "" : $" under radix {radix}"));
    }

    /// <summary>In the radix that a prefix of 0x, # or 0 names.</summary>
    public static T DecodeInteger<T>(string text) where T : IBinaryInteger<T>
    {
        var parts = Regex.Match(text, "^([-+]?)(0[xX]|#|0(?=.)|)(.*)", RegexOptions.Singleline).Groups;
        int radix = parts[2].Value switch { "" => 10, "0" => 8, _ => 16 };
        return ParseInteger<T>((parts[1].Value == "-" ? "-" : "+") + parts[3].Value, radix);
    }

    public static T ParseFloat<T>(string text) where T : INumber<T>
    {
        string trimmed = TrimControls(text);
        var found = Regex.Match(trimmed,
            @"^([-+]?(?:NaN|Infinity|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?))((?<=[0-9.])[dDfF])?\z");
        return found.Success ? T.Parse(found.Groups[1].Value, NumberStyles.Float, CultureInfo.InvariantCulture)
            : throw new FormatException(trimmed == "" ? "empty String" : $"For input string: \"{trimmed}\"");
    }

    public static string InRadix(BigInteger value, int radix)
    {
        radix = radix is < 2 or > 36 ? 10 : radix;
        var digits = new StringBuilder();
        for (var rest = BigInteger.Abs(value); rest > 0 || digits.Length == 0; rest /= radix)
            digits.Insert(0, ForDigit((int)(rest % radix), radix));
        return (value.Sign < 0 ? "-" : "") + digits;
    }

    /// <summary>The layout is an optional sign, zero, width and comma, and then one of d, b, o, x and X.</summary>
    public static string FormatInteger(BigInteger value, string layout)
    {
        var parts = Regex.Match(layout, @"^(\+?)(0?)([0-9]*)(,?)([dboxX])$").Groups;
        string digits = InRadix(BigInteger.Abs(value), parts[5].Value switch { "d" => 10, "b" => 2, "o" => 8,
            _ => 16 });
        digits = parts[5].Value == "X" ? digits.ToUpperInvariant() : parts[4].Length > 0 ? WithCommas(digits) : digits;
        string sign = value.Sign < 0 ? "-" : parts[1].Value;
        int width = int.Parse("0" + parts[3].Value);
        return parts[2].Length > 0 ? sign + digits.PadLeft(Math.Max(width - sign.Length, 0), '0')
            : (sign + digits).PadLeft(width);
    }

    static string WithCommas(string digits) => Regex.Replace(digits, @"(?<=^[0-9]+)(?=([0-9]{3})+(\.|$))", ",");

    public static int TrailingZeros(BigInteger value, int bits) =>
        value.IsZero ? (bits == 0 ? -1 : bits) : (int)BigInteger.TrailingZeroCount(value);

    public static BigInteger HighestBit(BigInteger value) => value.IsZero ? 0
        : BigInteger.One << (int)(value.GetBitLength() - 1);

    public static BigInteger LowestBit(BigInteger value) => value & -value;

    public static BigInteger WithoutSignBits(BigInteger value) => value.Sign < 0 ? ~value : value;

    public static long ReverseBits(long value, int bits) =>
        Enumerable.Range(0, bits).Aggregate(0L, (reversed, bit) => reversed | ((value >> bit) & 1) << (63 - bit))
            >> (64 - bits);

    public static BigInteger[] QuotientAndRemainder(BigInteger dividend, BigInteger divisor) => [dividend / divisor,
        dividend % divisor];

    public static BigInteger Modulus(BigInteger value) => value > 0 ? value
        : throw new ArithmeticException("modulus not positive");

    public static BigInteger ModularPower(BigInteger value, BigInteger exponent, BigInteger modulus)
    {
        value = FloorModulo(value, Modulus(modulus));
        if (exponent.Sign >= 0)
            return BigInteger.ModPow(value, exponent, modulus);
        BigInteger rest = modulus, inverse = 0, next = 1;
        while (!value.IsZero)
            (rest, value, inverse, next) = (value, rest % value, next, inverse - rest / value * next);
        return rest.IsOne ? ModularPower(inverse, -exponent, modulus) : throw new ArithmeticException("not invertible");
    }

    public static BigInteger SquareRoot(BigInteger value)
    {
        var root = value.Sign < 0 ? throw new ArithmeticException("negative number")
            : BigInteger.One << (int)(value.GetBitLength() / 2 + 1);
        while (root * root > value)
            root = (root + value / root) >> 1;
        return root;
    }

    /// <summary>Halves go up, where Math.Round would go to the even neighbour.</summary>
    public static double RoundHalfUp(double value) => value - Math.Floor(value) >= 0.5 ? Math.Ceiling(value)
        : Math.Floor(value);

    public static double SignOf(double value) => value == 0 || double.IsNaN(value) ? value : Math.Sign(value);

    public static double ExpMinusOne(double value) =>
        Math.Abs(value) < 1 ? 2 * Math.Exp(value / 2) * Math.Sinh(value / 2) : Math.Exp(value) - 1;

    public static double LogOfOnePlus(double value) =>
        Math.Abs(value) < 0.5 ? 2 * Math.Atanh(value / (2 + value)) : Math.Log(1 + value);

    public static T Ulp<T>(T value) where T : System.Numerics.IFloatingPointIeee754<T> =>
        T.IsInfinity(value) ? T.Abs(value) : T.BitIncrement(T.Abs(value)) - T.Abs(value);

    public static T NextAfter<T>(T value, double direction) where T : System.Numerics.IFloatingPointIeee754<T> =>
        double.CreateTruncating(value) < direction ? T.BitIncrement(value)
        : double.CreateTruncating(value) > direction ? T.BitDecrement(value) : T.IsNaN(value) ? value
            : T.CreateTruncating(direction);

    /// <summary>With -0.0 before 0.0, and NaN last.</summary>
    public static int CompareFloats(double first, double second) =>
        first < second ? -1 : first > second ? 1 : BitsOf(first).CompareTo(BitsOf(second));

    public static long BitsOf(double value) => double.IsNaN(value) ? 0x7FF8L << 48
        : BitConverter.DoubleToInt64Bits(value);

    public static int BitsOf(float value) => float.IsNaN(value) ? 0x7FC0 << 16 : BitConverter.SingleToInt32Bits(value);

    /// <summary>Rounds the shortest digits that give the value, with halves going up.</summary>
    public static string Fixed(double value, int decimals) => !double.IsFinite(value) ? Shown(value)
        : (double.IsNegative(value) ? "-" : "")
            + ShortestDecimal(value).Rescaled(decimals, RoundingMode.HalfUp).ToPlainString();

    static BigDecimal ShortestDecimal(double value) => BigDecimal.Parse(Digits(Math.Abs(value)));
}
