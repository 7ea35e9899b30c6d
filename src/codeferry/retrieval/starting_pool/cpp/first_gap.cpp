#include <vector>

int first_gap(const std::vector<int>& levels) {
    int i;
    for (i = 1; i < std::ssize(levels); i++) {
        if (levels[i] < levels[i - 1]) break;
    }
    return i;
}
