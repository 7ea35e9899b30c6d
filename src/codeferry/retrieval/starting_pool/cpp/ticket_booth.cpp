#include <stdexcept>

class TicketBooth {
public:
    static int sell(bool refund) {
        if (sold_ >= kLimit) throw std::runtime_error("sold out");
        sold_ += refund ? -1 : 1;
        return left();
    }

private:
    static constexpr int kLimit = 2;
    static inline int sold_ = 0;

    static int left() { return kLimit - sold_; }
};
