#include <algorithm>
#include <vector>

int drop_ticket(std::vector<int>& queue, int ticket) {
    auto found = std::find(queue.begin(), queue.end(), ticket);
    if (found != queue.end()) {
        queue.erase(found);
    } else if (!queue.empty()) {
        queue.erase(queue.begin());
    }
    return static_cast<int>(queue.size());
}
