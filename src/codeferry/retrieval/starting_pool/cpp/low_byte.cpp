#include <cstdint>

std::int8_t low_byte(long long value, bool inverted) {
    return static_cast<std::int8_t>(inverted ? ~value : value);
}
