// What is written into an original's code. All of it may stand in a constant expression.
#pragma once

#include "types.hpp"

namespace codeferry {

namespace live {
void take(int probe);
void turn();
bool enter(int site);
void unset(void* at, std::size_t size);
}  // namespace live

// Notes a branch. It is always true, so that it can stand in a condition.
constexpr bool take(int probe) {
    if (!__builtin_is_constant_evaluated()) live::take(probe);
    return true;
}

// Counts a turn of a loop.
constexpr void turn() {
    if (!__builtin_is_constant_evaluated()) live::turn();
}

// Counts a call, and says whether anyone wants to hear what it `received`.
constexpr bool enter(int site) { return !__builtin_is_constant_evaluated() && live::enter(site); }
void received(int site, Ref self, std::initializer_list<Ref> arguments);

// Notes memory that holds no value yet. A script that has any is run again with other bytes in it.
constexpr void unset(const volatile void* at, std::size_t size) {
    if (!__builtin_is_constant_evaluated()) live::unset(const_cast<void*>(at), size);
}

void touch(const char* surroundings);

// In place of the body of a function that does not compile.
[[noreturn]] void unbuilt(const char* error);

}  // namespace codeferry

#define CODEFERRY_REF(...) \
    {(void*)__builtin_addressof(__VA_ARGS__), &::codeferry::Of<::codeferry::Bare<decltype(__VA_ARGS__)>>::type}
