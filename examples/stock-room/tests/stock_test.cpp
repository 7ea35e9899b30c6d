#include <gtest/gtest.h>

#include <stdexcept>

#include "stock/shelf.hpp"
#include "stock/sku.hpp"

TEST(Sku, IgnoresCaseAndSeparators) {
    EXPECT_EQ(stock::normalised("ab-12 c"), "AB12C");
    EXPECT_EQ(stock::bin_of("ab-12", 97), stock::bin_of("AB12", 97));
}

TEST(Sku, SplitsIntoLettersAndNumber) {
    std::string letters;
    int number = 0;
    ASSERT_TRUE(stock::split_code("AB012", letters, number));
    EXPECT_EQ(letters, "AB");
    EXPECT_EQ(number, 12);
    EXPECT_FALSE(stock::split_code("12AB", letters, number));
}

class ShelfTest : public testing::Test {
protected:
    void SetUp() override {
        shelf.put("bolt-1", 6);
        shelf.put("nut-2", 2);
    }

    stock::Shelf shelf{10};
};

TEST_F(ShelfTest, RefusesWhatDoesNotFit) {
    EXPECT_EQ(shelf.put("washer-3", 5), 3);
    EXPECT_EQ(shelf.room(), 0);
}

TEST_F(ShelfTest, CannotGiveWhatItLacks) {
    EXPECT_THROW(shelf.take("washer-3", 1), std::out_of_range);
    EXPECT_THROW(shelf.take("nut-2", 3), std::invalid_argument);
}

TEST_F(ShelfTest, ReordersTheScarcestFirst) {
    shelf.take("BOLT1", 5);
    EXPECT_EQ(shelf.to_reorder(3), (std::vector<std::string>{"BOLT1", "NUT2"}));
}
