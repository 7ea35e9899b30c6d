#include <stdexcept>
#include <string>

std::string column_name(int column) {
    if (column < 0) {
        throw std::invalid_argument("negative column: " + std::to_string(column));
    }
    std::string name;
    do {
        name = static_cast<char>('A' + column % 26) + name;
        column = column / 26 - 1;
    } while (column >= 0);
    return name;
}
