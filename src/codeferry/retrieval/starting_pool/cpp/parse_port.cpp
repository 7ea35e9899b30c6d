#include <climits>
#include <stdexcept>
#include <string>

int parse_port(const std::string& text, int fallback) {
    if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos) return fallback;
    try {
        int port = std::stoi(text);
        return port <= SHRT_MAX ? port : fallback;
    } catch (const std::out_of_range&) {
        return fallback;
    }
}
