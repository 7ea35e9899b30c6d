#include <vector>

int checksum(const std::vector<int>& values) {
    // Only unsigned arithmetic may wrap around.
    unsigned hash = 17;
    for (int value : values) {
        hash = hash * 31 + value;
    }
    return static_cast<int>(hash);
}
