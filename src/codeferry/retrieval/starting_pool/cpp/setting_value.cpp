#include <optional>
#include <string>

std::optional<std::string> setting_value(const std::string& line) {
    std::size_t at = line.find('=');
    if (at == std::string::npos || line[0] == '#') return std::nullopt;
    // Trimming removes control characters and the space, and no other white space.
    std::size_t begin = at + 1, end = line.size();
    while (begin < end && static_cast<unsigned char>(line[begin]) <= ' ') begin++;
    while (begin < end && static_cast<unsigned char>(line[end - 1]) <= ' ') end--;
    return line.substr(begin, end - begin);
}
