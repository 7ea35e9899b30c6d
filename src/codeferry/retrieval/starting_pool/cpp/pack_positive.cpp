#include <vector>

std::vector<int> pack_positive(const std::vector<int>& readings) {
    std::vector<int> packed(readings.size(), -1);
    std::size_t next = 0, i = 0;
    while (i < readings.size()) {
        if (readings[i++] > 0) packed[next++] = readings[i - 1];
    }
    return packed;
}
