#include <cstdint>
#include <optional>
#include <vector>

std::optional<std::vector<std::vector<int>>> seating_plan(std::int8_t rows, std::int8_t seats) {
    if (rows < 0 || seats < 0) return std::nullopt;
    std::vector<std::vector<int>> plan(rows + 1, std::vector<int>(seats + 1));
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= seats; j++) {
            if (i == 0 || j == 0) plan[i][j] = 1;
            else plan[i][j] = (plan[i - 1][j] + 2 * plan[i][j - 1]) % 97;
        }
    }
    return plan;
}
