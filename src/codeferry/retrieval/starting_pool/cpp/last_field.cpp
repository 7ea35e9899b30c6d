#include <string>

std::string last_field(const std::string& row) {
    if (row.empty()) return row;
    // Trailing empty fields are dropped.
    std::size_t last = row.find_last_not_of(',');
    if (last == std::string::npos) return "none";
    std::string fields = row.substr(0, last + 1);
    std::size_t comma = fields.rfind(',');
    return comma == std::string::npos ? fields : fields.substr(comma + 1);
}
