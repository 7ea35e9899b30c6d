// In a test program each assertion is a test of its own, so the runtime hears of those that hold too.
#include_next <assert.h>

extern "C" void codeferry_assert(bool holds, const char* file, int line, const char* condition);

#undef assert
#define assert(...)                    \
    (__builtin_is_constant_evaluated() \
            ? void()                   \
            : codeferry_assert(static_cast<bool>(__VA_ARGS__), __FILE__, __LINE__, #__VA_ARGS__))
