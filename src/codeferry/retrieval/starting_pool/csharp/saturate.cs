using System;

static int Saturate(double reading)
{
    if (double.IsNaN(reading)) return 0;
    return (int)Math.Clamp(reading, int.MinValue, int.MaxValue);
}
