#include <cstdint>
#include <iostream>

void print_countdown(std::int8_t from) {
    for (int i = from; i > 0; i -= 3) {
        std::cout << i << " ";
    }
    std::cout << "Go" << std::endl;
}
