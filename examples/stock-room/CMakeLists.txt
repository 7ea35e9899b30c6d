cmake_minimum_required(VERSION 3.20)
project(stock_room CXX)
set(CMAKE_CXX_STANDARD 17)

add_library(stock src/sku.cpp src/shelf.cpp)
target_include_directories(stock PUBLIC include)

enable_testing()
find_package(GTest REQUIRED)
add_executable(stock_tests tests/stock_test.cpp)
target_link_libraries(stock_tests stock GTest::gtest_main)
add_test(NAME stock_tests COMMAND stock_tests)
