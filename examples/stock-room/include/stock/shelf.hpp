#pragma once

#include <map>
#include <string>
#include <vector>

namespace stock {

/// Counts items by code, up to a capacity.
class Shelf {
public:
    explicit Shelf(int capacity);

    /// Stores as many as fit, and returns how many did not.
    int put(const std::string& code, int count);
    void take(const std::string& code, int count);
    int count(const std::string& code) const;
    int room() const;

    /// The codes with fewer items than `least`, the scarcest first.
    std::vector<std::string> to_reorder(int least) const;

private:
    int capacity_;
    std::map<std::string, int> counts_;
};

}  // namespace stock
