#pragma once

#include <checks.hpp>

namespace testing {

struct Test {
    virtual ~Test() = default;
    virtual void SetUp() {}
    virtual void TearDown() {}
};

void InitGoogleTest(int* count, char** arguments);

}  // namespace testing

int RUN_ALL_TESTS();

#define TEST(suite, name) CHECKS_NOTE("test:" #suite ":" #name) void suite##_##name##_Test()
#define TEST_F(fixture, name) CHECKS_FIXTURE(fixture##_##name##_Test, fixture, #name)
#define FRIEND_TEST(suite, name) friend class suite##_##name##_Test
#define SCOPED_TRACE(message) ::checks::nothing()
#define SUCCEED() ::checks::nothing()
#define FAIL() ::checks::fail()
#define ADD_FAILURE() ::checks::fail()
#define GTEST_SKIP() ::checks::skip()

#define EXPECT_TRUE(...) CHECKS_HOLDS(__VA_ARGS__)
#define EXPECT_FALSE(...) CHECKS_HOLDS(!(__VA_ARGS__))
#define EXPECT_EQ(left, right) CHECKS_HOLDS((left) == (right))
#define EXPECT_NE(left, right) CHECKS_HOLDS((left) != (right))
#define EXPECT_LT(left, right) CHECKS_HOLDS((left) < (right))
#define EXPECT_LE(left, right) CHECKS_HOLDS((left) <= (right))
#define EXPECT_GT(left, right) CHECKS_HOLDS((left) > (right))
#define EXPECT_GE(left, right) CHECKS_HOLDS((left) >= (right))
#define EXPECT_STREQ(left, right) CHECKS_HOLDS(std::string(left) == std::string(right))
#define EXPECT_STRNE(left, right) CHECKS_HOLDS(std::string(left) != std::string(right))
#define EXPECT_NEAR(left, right, tolerance) CHECKS_HOLDS(::checks::near(left, right, tolerance))
#define EXPECT_DOUBLE_EQ(left, right) CHECKS_HOLDS(::checks::alike(left, right, 8.9e-16))
#define EXPECT_FLOAT_EQ(left, right) CHECKS_HOLDS(::checks::alike(float(left), float(right), 4.8e-7))
#define EXPECT_THROW(statement, error) CHECKS_AROUND(raises<error>, statement)
#define EXPECT_ANY_THROW(...) CHECKS_AROUND(raises_anything, __VA_ARGS__)
#define EXPECT_NO_THROW(...) CHECKS_AROUND(runs, __VA_ARGS__)

#define ASSERT_TRUE EXPECT_TRUE
#define ASSERT_FALSE EXPECT_FALSE
#define ASSERT_EQ EXPECT_EQ
#define ASSERT_NE EXPECT_NE
#define ASSERT_LT EXPECT_LT
#define ASSERT_LE EXPECT_LE
#define ASSERT_GT EXPECT_GT
#define ASSERT_GE EXPECT_GE
#define ASSERT_STREQ EXPECT_STREQ
#define ASSERT_STRNE EXPECT_STRNE
#define ASSERT_NEAR EXPECT_NEAR
#define ASSERT_DOUBLE_EQ EXPECT_DOUBLE_EQ
#define ASSERT_FLOAT_EQ EXPECT_FLOAT_EQ
#define ASSERT_THROW EXPECT_THROW
#define ASSERT_ANY_THROW EXPECT_ANY_THROW
#define ASSERT_NO_THROW EXPECT_NO_THROW
