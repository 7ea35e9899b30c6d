#include <algorithm>
#include <climits>
#include <cstdlib>
#include <vector>

long long closest_bids(std::vector<int>& bids) {
    std::sort(bids.begin(), bids.end());
    long long gap = INT_MAX;
    for (int i = static_cast<int>(bids.size()) - 1; i >= 1; i--) {
        gap = std::min(gap, std::llabs(static_cast<long long>(bids[i]) - bids[i - 1]));
    }
    return gap;
}
