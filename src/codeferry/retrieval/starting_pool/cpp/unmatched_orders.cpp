#include <vector>

int unmatched_orders(const std::vector<int>& orders) {
    int unmatched = 0;
    for (std::size_t i = 0; i < orders.size(); i++) {
        bool matched = false;
        for (std::size_t j = i + 1; j < orders.size() && !matched; j++) {
            matched = orders[i] == orders[j];
        }
        if (!matched) unmatched++;
    }
    return unmatched;
}
