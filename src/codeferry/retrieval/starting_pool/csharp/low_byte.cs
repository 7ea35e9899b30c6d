static sbyte LowByte(long value, bool inverted)
{
    return (sbyte)(inverted ? ~value : value);
}
