// Where values keep what they hold.
#pragma once

#include <sanitizer/asan_interface.h>

#include "catalogue.hpp"

namespace codeferry {

// A vector of any type, as libstdc++ lays it out.
struct AnyVector {
    char *begin, *end, *limit;
};

template <class T> T& as(void* at) { return *static_cast<T*>(at); }

template <class Action> void each_part(Ref ref, Action action) {
    struct Relay : Visitor {
        Action* action;
        void visit(const void* at, const Type& type) override { (*action)(Ref{const_cast<void*>(at), &type}); }
    } relay;
    relay.action = &action;
    ref.type->list(ref.at, relay);
}

inline bool is_indirect(const Type& type) {
    return type.sort == Sort::pointer || type.sort == Sort::shared || type.sort == Sort::weak;
}

inline bool is_wrapper(const Type& type) {
    return type.sort == Sort::optional || type.sort == Sort::variant || type.sort == Sort::open;
}

// A `std::any` is looked into only if it holds one of the commonest types.
template <class... T> Ref content_of_any(std::any& held) {
    Ref found;
    ((found = found.at ? found : Ref{std::any_cast<T>(&held), &Of<T>::type}), ...);
    return found;
}

// What a pointer points at, or a wrapper holds. Its address is null if there is nothing, and a box is not opened.
[[gnu::noinline]] inline Ref content_of(Ref ref) {
    Ref found{nullptr, ref.type->parts[0]};
    if (is_wrapper(*ref.type))
        each_part(ref, [&](Ref part) { found = part.type->sort == Sort::box ? Ref{ref.at, part.type} : part; });
    else if (ref.type->sort != Sort::weak || !as<std::weak_ptr<void>>(ref.at).expired()) found.at = as<void*>(ref.at);
    return found;
}

inline Ref innermost(Ref ref) {
    while (ref.at && (is_indirect(*ref.type) || is_wrapper(*ref.type))) ref = content_of(ref);
    return ref;
}

// The units of a string or a view of one. A string starts with its data and length, and a view the other way round.
inline std::pair<void*, std::size_t> units_of(Ref text) {
    auto* words = static_cast<std::size_t*>(text.at);
    bool is_view = text.type->sort == Sort::text_view;
    return {reinterpret_cast<void*>(words[is_view]), words[!is_view]};
}

// How many bytes from here on belong to the same variable or allocation. The sanitizer has marked its end.
inline std::size_t extent_of(void* at, std::size_t most) {
    constexpr std::size_t stride = 512;
    for (std::size_t done = 0; done < most; done += stride) {
        if (void* end = __asan_region_is_poisoned(static_cast<char*>(at) + done, stride))
            return static_cast<char*>(end) - static_cast<char*>(at);
    }
    return most;
}

inline Part object_in(const std::exception_ptr& thrown) {
    return {*reinterpret_cast<char* const*>(&thrown), thrown.__cxa_exception_type()};
}

// A function, an object or an opaque thing that a script made up.
struct Stub {
    const Json* description;
    std::function<void(const Json& value, Ref place, const Shape&)> decode;
    Shape signature;  // of a function: its result, and then its parameters
    std::map<std::string, std::size_t> turns;
    std::vector<std::vector<std::variant<Json, Ref>>> calls;  // a `Ref` is to what outlives the call
};

// What the script that is running has made, and memory alone does not show.
struct MadeUp {
    std::map<const void*, Stub*> stubs;  // by the address of the object, or the type of a pointer to a function
    // As they were given: of fixed arrays by their types, and of those behind pointers by none.
    std::map<std::pair<const void*, const Type*>, std::size_t> lengths;
    std::set<const void*> destroyed;
};

inline MadeUp& made_up = *new MadeUp;

}  // namespace codeferry
