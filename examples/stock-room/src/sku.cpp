#include "stock/sku.hpp"

#include <cctype>
#include <stdexcept>

namespace stock {

std::string normalised(const std::string& code) {
    std::string kept;
    for (char letter : code) {
        if (letter == ' ' || letter == '-') continue;
        kept += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    return kept;
}

bool split_code(const std::string& code, std::string& letters, int& number) {
    std::size_t digits = code.find_first_of("0123456789");
    if (digits == std::string::npos || digits == 0 || code.size() - digits > 6) return false;
    if (code.find_first_not_of("0123456789", digits) != std::string::npos) return false;
    letters = code.substr(0, digits);
    number = std::stoi(code.substr(digits));
    return true;
}

std::uint32_t bin_of(const std::string& code, std::uint32_t bins) {
    if (bins == 0) throw std::invalid_argument("there are no bins");
    std::uint32_t hash = 2166136261u;
    for (unsigned char byte : normalised(code)) hash = (hash ^ byte) * 16777619u;
    return hash % bins;
}

}  // namespace stock
