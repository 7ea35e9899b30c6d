using System;

static double Diagonal(int width, int height)
{
    double squares = Math.Pow(width, 2) + Math.Pow(height, 2);
    return Math.Max(1.0, Math.Sqrt(squares));
}
