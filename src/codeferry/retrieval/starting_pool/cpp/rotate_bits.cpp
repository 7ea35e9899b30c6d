int rotate_bits(int word, int by) {
    // A shift count must be from 0 to 31.
    unsigned bits = word, count = by;
    return static_cast<int>((bits << (count & 31)) | (bits >> (-count & 31)));
}
