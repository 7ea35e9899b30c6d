#include "stock/shelf.hpp"

#include <algorithm>
#include <stdexcept>

#include "stock/sku.hpp"

namespace stock {

Shelf::Shelf(int capacity) : capacity_(std::max(capacity, 0)) {}

int Shelf::put(const std::string& code, int count) {
    if (count < 0) throw std::invalid_argument("a negative count");
    int stored = std::min(count, room());
    counts_[normalised(code)] += stored;
    return count - stored;
}

void Shelf::take(const std::string& code, int count) {
    auto found = counts_.find(normalised(code));
    if (found == counts_.end()) throw std::out_of_range("no such item: " + code);
    if (count < 0 || count > found->second) throw std::invalid_argument("not that many");
    found->second -= count;
}

int Shelf::count(const std::string& code) const {
    auto found = counts_.find(normalised(code));
    return found == counts_.end() ? 0 : found->second;
}

int Shelf::room() const {
    int room = capacity_;
    for (const auto& [code, count] : counts_) room -= count;
    return room;
}

std::vector<std::string> Shelf::to_reorder(int least) const {
    std::vector<std::string> codes;
    for (const auto& [code, count] : counts_) {
        if (count < least) codes.push_back(code);
    }
    std::stable_sort(codes.begin(), codes.end(), [this](const std::string& one, const std::string& other) {
        return counts_.at(one) < counts_.at(other);
    });
    return codes;
}

}  // namespace stock
