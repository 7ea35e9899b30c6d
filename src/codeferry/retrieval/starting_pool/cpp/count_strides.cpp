int count_strides(short distance) {
    int strides = 0;
    for (int step = 1; step * step <= distance; step *= 2) {
        if (distance & step) continue;
        strides++;
    }
    return strides;
}
