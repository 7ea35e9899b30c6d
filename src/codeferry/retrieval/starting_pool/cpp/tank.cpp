#include <algorithm>

class Tank {
public:
    explicit Tank(int capacity) : capacity_(std::max(capacity, 0)) {}

    bool pour(int amount) {
        if (amount < 0 || amount > capacity_ - level_) return false;
        level_ += amount;
        return true;
    }

private:
    int capacity_;
    int level_ = 0;
};
