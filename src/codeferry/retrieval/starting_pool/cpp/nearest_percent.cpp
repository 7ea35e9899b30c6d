#include <cmath>
#include <cstdint>

long long nearest_percent(std::int8_t part, std::int8_t whole) {
    if (whole <= 0) return -1;
    double share = 100.0 * part / whole;
    // Halves round up, not away from zero.
    return static_cast<long long>(std::floor(share + 0.5));
}
