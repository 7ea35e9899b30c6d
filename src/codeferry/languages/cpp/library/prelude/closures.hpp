// A mutable lambda is copied together with what it holds.
#pragma once

#include <pivot.hpp>

namespace codeferry::prelude {
using namespace pivot;

struct Closures {
    static inline Map<Any, std::function<Any()>> copiers = by_identity();

    static T with_copier(T function, const std::function<Any()>& copier) {
        remember(copiers, function, copier);
        return function;
    }

    static Any copy(Any function) { return is_known(copiers, function) ? copier_of(copiers, function)() : function; }
};

}  // namespace codeferry::prelude
