// What is written into an original's code. All of it may stand in a constant expression.
#pragma once

#include "types.hpp"

namespace codeferry {

namespace live {
void take(int probe);
void turn();
bool enter(int site);
void unset(void* at, std::size_t size);
void operand(int side, __int128 value);
void computed(char sign, __int128 result);
void stored(char sign, __int128 left, __int128 right, int bits, bool is_signed);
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

// These give back their last argument, and note whether unbounded integers would have done otherwise.
template <class T> constexpr T operand(int side, T value) {
    if (!__builtin_is_constant_evaluated()) live::operand(side, value);
    return value;
}

template <class T> constexpr T computed(char sign, T result) {
    if (!__builtin_is_constant_evaluated()) live::computed(sign, result);
    return result;
}

// A failed search of a string is -1 to every reader, so that is no overflow.
template <class T> constexpr T converted(int bits, bool is_signed, T value) {
    bool is_no_position = std::is_same_v<T, std::size_t> && value == T(-1);
    if (!__builtin_is_constant_evaluated() && !is_no_position) live::stored('+', 0, value, bits, is_signed);
    return value;
}

template <class Target, class T> constexpr T applied(char sign, Target before, T value) {
    if (!__builtin_is_constant_evaluated())
        live::stored(sign, before, value, 8 * sizeof before, std::is_signed_v<Target>);
    return value;
}

void touch(const char* surroundings);

// In place of the body of a function that does not compile.
[[noreturn]] void unbuilt(const char* error);

}  // namespace codeferry

#define CODEFERRY_REF(...) \
    {(void*)__builtin_addressof(__VA_ARGS__), &::codeferry::Of<::codeferry::Bare<decltype(__VA_ARGS__)>>::type}
