#include <unordered_map>
#include <vector>

int repeated_codes(const std::vector<int>& codes) {
    std::unordered_map<int, int> seen;
    for (int code : codes) {
        seen[code]++;
    }
    int repeated = 0;
    for (const auto& entry : seen) {
        if (entry.second > 1) repeated++;
    }
    return repeated;
}
