static byte lowByte(long value, boolean inverted) {
    return (byte) (inverted ? ~value : value);
}
