#include <algorithm>
#include <cmath>

double diagonal(int width, int height) {
    double squares = std::pow(width, 2) + std::pow(height, 2);
    return std::max(1.0, std::sqrt(squares));
}
