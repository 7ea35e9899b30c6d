#include <climits>
#include <stdexcept>
#include <vector>

int slot_or_default(const std::vector<int>& slots, int index) {
    try {
        return slots.at(index);
    } catch (const std::out_of_range&) {
        return INT_MIN;
    }
}
