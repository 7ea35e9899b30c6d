#include <string>

class Seat {
public:
    explicit Seat(short row) : row_(row) {}

    bool operator==(const Seat& other) const { return other.row_ == row_; }

    std::string to_string() const { return "Seat " + std::to_string(row_); }

private:
    short row_;
};
