using System.Numerics;

namespace Codeferry.Probes;

/// <summary>
/// Stands in for unchecked integer operators, and notes when unbounded integers would give another result.
/// </summary>
public static class Arithmetic
{
    internal static bool Overflowed;

    public static T Add<T>(T left, T right) where T : IBinaryInteger<T>
    {
        T sum = left + right;
        Overflowed |= T.IsNegative(right) ? sum > left : sum < left;
        return sum;
    }

    public static T Subtract<T>(T left, T right) where T : IBinaryInteger<T>
    {
        T difference = left - right;
        Overflowed |= T.IsNegative(right) ? difference < left : difference > left;
        return difference;
    }

    public static T Multiply<T>(T left, T right) where T : IBinaryInteger<T>
    {
        // A product that has wrapped is far further from the true one than rounding could take it.
        T product = left * right;
        Overflowed |= Math.Abs(
            double.CreateTruncating(left) * double.CreateTruncating(right) - double.CreateTruncating(product)) > 1e6;
        return product;
    }

    public static T Negate<T>(T value) where T : IBinaryInteger<T> => Subtract(T.Zero, value);

    public static T LeftShift<T>(T value, int count) where T : IBinaryInteger<T>
    {
        Overflowed |= IsTooFar<T>(count) || value << count >> count != value;
        return value << count;
    }

    public static T RightShift<T>(T value, int count) where T : IBinaryInteger<T>
    {
        Overflowed |= IsTooFar<T>(count);
        return value >> count;
    }

    public static T UnsignedRightShift<T>(T value, int count) where T : IBinaryInteger<T>
    {
        Overflowed |= IsTooFar<T>(count) || T.IsNegative(value);
        return value >>> count;
    }

    /// <summary>The operand of `++` or `--`.</summary>
    public static ref T Stepping<T>(ref T place, bool up) where T : IBinaryInteger<T>, IMinMaxValue<T>
    {
        Overflowed |= place == (up ? T.MaxValue : T.MinValue);
        return ref place;
    }

    /// <summary>The operand of a cast.</summary>
    public static TFrom Narrowing<TFrom, TTo>(TFrom value) where TFrom : INumber<TFrom> where TTo : IBinaryInteger<TTo>
    {
        Int128 whole = Int128.CreateSaturating(value);
        Overflowed |= TFrom.IsNaN(value) || Int128.CreateTruncating(TTo.CreateTruncating(whole)) != whole;
        return value;
    }

    static bool IsTooFar<T>(int count) where T : IBinaryInteger<T> => count < 0 || count >= 8 * T.Zero.GetByteCount();
}
