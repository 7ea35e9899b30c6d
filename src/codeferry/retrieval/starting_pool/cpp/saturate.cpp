#include <climits>
#include <cmath>

int saturate(double reading) {
    // A cast alone is undefined for a value out of range.
    if (std::isnan(reading)) return 0;
    if (reading >= INT_MAX) return INT_MAX;
    if (reading <= INT_MIN) return INT_MIN;
    return static_cast<int>(reading);
}
