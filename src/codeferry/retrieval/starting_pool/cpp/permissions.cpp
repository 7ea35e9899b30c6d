#include <string>

std::string permissions(int level) {
    std::string rights;
    switch (level) {
        case 2:
            rights += "w";
            [[fallthrough]];
        case 1:
            rights += "r";
            break;
        default:
            rights = "-";
    }
    return rights;
}
