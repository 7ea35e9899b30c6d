public static partial class Support
{
    public enum RoundingMode { Up, Down, Ceiling, Floor, HalfUp, HalfDown, HalfEven, Unnecessary }

    /// <summary>A precision of zero is unlimited.</summary>
    public sealed record MathContext(int Precision, RoundingMode Rounding);

    /// <summary>A decimal number of any size: <c>Unscaled</c> over ten to the power of <c>Scale</c>.</summary>
    public sealed record BigDecimal(BigInteger Unscaled, int Scale) : IComparable
    {
        public int Precision => BigInteger.Abs(Unscaled).ToString().Length;

        public static BigDecimal Parse(string text)
        {
            var found = Regex.Match(text, @"^([-+]?)(?=\.?[0-9])([0-9]*)\.?([0-9]*)(?:[eE]([-+]?[0-9]{1,9}))?\z");
            var parts = found.Success ? found.Groups : throw new FormatException(text + " is not a decimal number");
            int exponent = parts[4].Success ? int.Parse(parts[4].Value) : 0;
            return new(BigInteger.Parse(parts[1].Value + parts[2].Value + parts[3].Value), parts[3].Length - exponent);
        }

        /// <summary>Exactly the value of a double.</summary>
        public static BigDecimal Of(double value)
        {
            int scale = double.IsFinite(value) ? 0 : throw new FormatException("Infinite or NaN");
            for (; value != Math.Floor(value); value *= 2)
                scale++;
            return new(new BigInteger(value) * BigInteger.Pow(5, scale), scale);
        }

        public static BigDecimal operator -(BigDecimal value) => new(-value.Unscaled, value.Scale);

        public static BigDecimal operator +(BigDecimal left, BigDecimal right)
        {
            int scale = Math.Max(left.Scale, right.Scale);
            return new(left.Unscaled * TenTo(scale - left.Scale) + right.Unscaled * TenTo(scale - right.Scale), scale);
        }

        public static BigDecimal operator -(BigDecimal left, BigDecimal right) => left + -right;

        public static BigDecimal operator *(BigDecimal left, BigDecimal right) =>
            new(left.Unscaled * right.Unscaled, left.Scale + right.Scale);

        public static BigDecimal operator %(BigDecimal left, BigDecimal right) => left
            - left.WholeQuotient(right) * right;

        public BigDecimal DividedBy(BigDecimal divisor, int scale, RoundingMode rounding)
        {
            int shift = scale - Scale + divisor.Scale;
            return new(Quotient(Unscaled * TenTo(Math.Max(shift, 0)), divisor.Unscaled * TenTo(Math.Max(-shift, 0)),
                rounding), scale);
        }

        public BigDecimal DividedBy(BigDecimal divisor, RoundingMode rounding) => DividedBy(divisor, Scale, rounding);

        /// <summary>Throws unless the quotient has an end.</summary>
        public BigDecimal DividedBy(BigDecimal divisor) =>
            DividedBy(divisor, Scale - divisor.Scale + 4 * divisor.Precision, RoundingMode.Unnecessary)
                .WithoutZeros(Scale - divisor.Scale);

        public BigDecimal DividedBy(BigDecimal divisor, MathContext context)
        {
            if (context.Precision == 0)
                return DividedBy(divisor);
            int scale = context.Precision - (Precision - Scale) + (divisor.Precision - divisor.Scale);
            scale -= DividedBy(divisor, scale, RoundingMode.Down).Precision > context.Precision ? 1 : 0;
            var quotient = DividedBy(divisor, scale, context.Rounding).Rounded(context);
            return (quotient * divisor).CompareTo(this) == 0 ? quotient.WithoutZeros(Scale - divisor.Scale) : quotient;
        }

        public BigDecimal WholeQuotient(BigDecimal divisor)
        {
            var whole = DividedBy(divisor, 0, RoundingMode.Down).WithoutZeros(Scale - divisor.Scale);
            return whole.Rescaled(Math.Max(whole.Scale, Scale - divisor.Scale), RoundingMode.Down);
        }

        public BigDecimal Rescaled(int scale, RoundingMode rounding) => DividedBy(new(1, 0), scale, rounding);

        public BigDecimal Rounded(MathContext context) => context.Precision == 0 || Precision <= context.Precision
            ? this
            : Rescaled(Scale - Precision + context.Precision, context.Rounding).Rounded(context);

        public BigDecimal WithoutZeros() => Unscaled.IsZero ? new(0, 0) : WithoutZeros(int.MinValue);

        public BigDecimal Pow(int exponent) => new(BigInteger.Pow(Unscaled, checked((int)(uint)exponent)),
            Scale * exponent);

        public BigDecimal Magnitude() => new(BigInteger.Abs(Unscaled), Scale);

        public BigDecimal Min(BigDecimal other) => CompareTo(other) <= 0 ? this : other;

        public BigDecimal Max(BigDecimal other) => CompareTo(other) >= 0 ? this : other;

        public BigDecimal TimesTenTo(int exponent) => new(Unscaled, Scale - exponent);

        public BigDecimal WithPointMoved(int places) => TimesTenTo(places)
            .Rescaled(Math.Max(Scale - places, 0), RoundingMode.Down);

        public int CompareTo(object? other) => (this - (BigDecimal)other!).Unscaled.Sign;

        public string ToPlainString()
        {
            string digits = BigInteger.Abs(Unscaled * TenTo(Math.Max(-Scale, 0))).ToString()
                .PadLeft(Math.Max(Scale, 0) + 1, '0');
            return (Unscaled.Sign < 0 ? "-" : "") + (Scale > 0 ? digits.Insert(digits.Length - Scale, ".") : digits);
        }

        public override string ToString()
        {
            int exponent = Precision - 1 - Scale;
            return Scale >= 0 && exponent >= -6 ? ToPlainString()
                : TimesTenTo(-exponent).ToPlainString() + (exponent < 0 ? "E" : "E+") + exponent;
        }

        static BigInteger TenTo(int exponent) => BigInteger.Pow(10, exponent);

        static BigInteger Quotient(BigInteger dividend, BigInteger divisor, RoundingMode rounding)
        {
            var quotient = BigInteger.DivRem(dividend, divisor, out var rest);
            int sign = dividend.Sign * divisor.Sign, half = BigInteger.Abs(2 * rest).CompareTo(BigInteger.Abs(divisor));
            bool goesOut = !rest.IsZero && rounding switch
            {
                RoundingMode.Up => true,
                RoundingMode.Down => false,
                RoundingMode.Ceiling => sign > 0,
                RoundingMode.Floor => sign < 0,
                RoundingMode.HalfUp => half >= 0,
                RoundingMode.HalfDown => half > 0,
                RoundingMode.HalfEven => half > 0 || (half == 0 && !quotient.IsEven),
                _ => throw new ArithmeticException("Rounding necessary"),
            };
            return goesOut ? quotient + sign : quotient;
        }

        BigDecimal WithoutZeros(int leastScale)
        {
            var (unscaled, scale) = (Unscaled, Scale);
            for (; scale > leastScale && (unscaled % 10).IsZero; scale--)
                unscaled /= 10;
            return new(unscaled, scale);
        }
    }
}
