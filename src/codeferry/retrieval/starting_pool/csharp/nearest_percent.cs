using System;

static long NearestPercent(sbyte part, sbyte whole)
{
    if (whole <= 0) return -1;
    double share = 100.0 * part / whole;
    // Halves round up, not to even.
    return (long)Math.Floor(share + 0.5);
}
