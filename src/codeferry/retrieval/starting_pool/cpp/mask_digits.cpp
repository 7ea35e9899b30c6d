#include <string>

std::string mask_digits(const std::string& text) {
    std::string masked;
    for (char c : text) {
        if (c >= '0' && c <= '9') masked += '#';
        else masked += c;
    }
    return masked;
}
