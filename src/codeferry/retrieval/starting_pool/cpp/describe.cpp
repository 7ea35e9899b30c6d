#include <cstdio>
#include <optional>
#include <string>

std::string describe(const std::optional<std::string>& name, int count, bool open) {
    char digits[16];
    std::snprintf(digits, sizeof digits, "%03d", count);
    return name.value_or("null") + ": " + digits + " " + (open ? "true" : "false");
}
