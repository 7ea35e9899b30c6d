#include <climits>
#include <stdexcept>

int leftover_seconds(int seconds, int period) {
    if (seconds / 60 == 0) return seconds;
    // Neither a zero divisor nor INT_MIN % -1 may reach the operator.
    if (period == 0) throw std::domain_error("/ by zero");
    return period == -1 ? 0 : seconds % period;
}
