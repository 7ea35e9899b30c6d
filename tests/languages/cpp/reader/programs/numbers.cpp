#include <climits>
#include <cmath>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <limits>
#include <sstream>

#define SQUARE(x) ((x) * (x))

constexpr std::uint64_t PRIME = 1099511628211ULL;

std::uint64_t mixed(std::uint64_t state) { return (state ^ state >> 33) * PRIME; }

void divide(int total, int parts, int* each, int& rest) {
    *each = total / parts;
    rest = total % parts;
}

int main() {
    std::uint8_t small = 250;
    short middle = 32767;
    small += 10;
    middle++;
    size_t first = 1, second = 1;
    for (int step = 0; step < 80; ++step) {
        size_t next = first + second;
        first = second;
        second = next;
    }
    int each, rest;
    divide(-7, 2, &each, rest);
    std::cout << mixed(~0ULL) % 1000 << ' ' << +small << ' ' << middle << ' ' << second << ' ' << each << rest << SQUARE(rest - 1) << '\n';
    std::cout << (-1 < 1u) << INT_MIN << ' ' << std::numeric_limits<unsigned>::max() << ' ' << __builtin_popcount(255) << '\n';
    std::cout << std::round(-2.5) << ' ' << std::log2(8) << ' ' << std::fmod(-7.5, 2) << ' ' << 1e21 << ' ' << 0.00001234 << ' ' << -0.0 << ' '
              << 1.0f / 3 << ' ' << std::numeric_limits<double>::infinity() << '\n';
    std::ostringstream out;
    out << std::fixed << std::setprecision(2) << 2.675 << std::setw(6) << std::setfill('.') << 0.125 << std::hex << ' ' << -1 << std::boolalpha << true;
    std::cout << out.str() << '\n';
}
