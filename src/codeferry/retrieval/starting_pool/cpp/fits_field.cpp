#include <optional>
#include <string>

bool fits_field(const std::optional<std::string>& text, int width) {
    if (!text) return false;
    // The bytes are UTF-8, and the length is counted in UTF-16 units.
    int length = 0;
    for (unsigned char byte : *text) {
        length += ((byte & 0xC0) != 0x80) + (byte >= 0xF0);
    }
    return length > 0 && length <= width;
}
