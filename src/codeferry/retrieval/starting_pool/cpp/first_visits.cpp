#include <unordered_set>
#include <vector>

std::vector<int> first_visits(const std::vector<int>& pages) {
    std::unordered_set<int> seen;
    std::vector<int> visits;
    for (int page : pages) {
        if (seen.find(page) == seen.end()) {
            seen.insert(page);
            visits.push_back(page);
        }
    }
    return visits;
}
