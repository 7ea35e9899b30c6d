int count_nines(long long number) {
    int count = 0;
    while (number > 0) {
        if (number % 10 == 9) count++;
        number /= 10;
    }
    return count;
}
