def count_strides(distance: int) -> int:
    strides = 0
    step = 1
    while step * step <= distance:
        if (distance & step) != 0:
            step *= 2
            continue
        strides += 1
        step *= 2
    return strides
