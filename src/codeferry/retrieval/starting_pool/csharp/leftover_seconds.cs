static int LeftoverSeconds(int seconds, int period)
{
    if (seconds / 60 == 0) return seconds;
    // Widened, because the least int by -1 would overflow.
    return (int)((long)seconds % period);
}
