// The part of encoding that needs no memory of what was encoded before.
#pragma once

#include "layouts.hpp"
#include "scalars.hpp"

namespace codeferry::encoding {

// The values are larger or deeper than the encoder was told to allow.
struct TooLarge {};

inline Json token(std::string_view type) { return Json::tagged("token").with("type", type); }

inline Json constant(const Field& field) { return Json::tagged("constant").with("field", field.id); }

inline Json library(std::string_view kind, Json&& state) {
    return Json::tagged("library").with("kind", kind).with("state", std::move(state));
}

inline Json library_of(std::string_view kind, Json&& only) {
    return library(kind, Json::array().and_item(std::move(only)));
}

inline Json integer(Ref ref, const Shape& shape) {
    const Type& type = *ref.type;
    Wide number = integer_at(ref.at, type);
    if (type.sort == Sort::boolean) return Json::boolean(number);
    if (shape.name == "char" || (type.sort == Sort::character && shape.name != "integer")) {
        if (type.size == 1) number &= 0xFF;
        if (number >= 0 && number < 0x110000) return Json::tagged("char").with("code", Json::number(number));
    }
    Json digits = Json::literal(digits_of(number));
    if (type.size == sizeof(int) || !shape.is_open()) return digits;
    return Json::tagged("sized").with("number", std::move(digits)).with("bits", Json::number(8 * type.size));
}

inline Json enumerator(Ref ref, const Shape& shape) {
    if (shape.name == "integer" || !catalogue.own(*ref.type->info)) return integer({ref.at, ref.type->parts[0]}, shape);
    for (const Field& field : catalogue.fields) {
        bool is_alike = field.is_final && field.place.at && *field.place.type->info == *ref.type->info;
        if (is_alike && std::memcmp(field.place.at, ref.at, ref.type->size) == 0) return constant(field);
    }
    return token(shape.printed);
}

inline Json number_in(std::string digits, std::string_view kind) {
    if (kind == "decimal") return library_of(kind, legible(digits));
    if (digits.size() > 4'000) throw TooLarge();  // JSON readers refuse such a number
    return Json::tagged("sized").with("number", Json::literal(std::move(digits))).with("bits", Json::number(0));
}

inline Json printed(Ref ref, const Shape& shape) {
    if (catalogue.own(*ref.type->info)) return token(shape.printed);
    std::string digits;
    each_part(ref, [&](Ref part) { digits = as<std::string>(part.at); });
    bool is_whole = !digits.empty() && digits.find_first_not_of("-0123456789") == digits.npos;
    return number_in(digits, is_whole && shape.name != "decimal" ? "integer" : "decimal");
}

inline Json collection(std::string_view kind, Json&& items, const Shape& shape) {
    if (shape.is_sequence() && (kind == "list" || kind == "deque" || kind == "array")) kind = shape.name;
    Json made = Json::tagged("items").with("kind", kind).with("items", std::move(items));
    return kind == "array" ? std::move(made).with("element", shape.part().printed) : std::move(made);
}

inline bool inherits_library(Part object) {
    auto parts = lineage(object);
    return std::any_of(parts.begin(), parts.end(),
        [](Part part) { return !catalogue.own(*part.info) && !name_of(*part.info).starts_with("std::enable_shared"); });
}

inline Json error(Part thrown) {
    Json kinds = catalogue.kinds_of(thrown);
    auto is_library = [](const Json& kind) { return kind.text.starts_with("error"); };
    const char* message = as<std::exception>(part_of(thrown, typeid(std::exception))).what();
    return library("error",
        Json::array().and_item(std::move(*std::ranges::find_if(kinds.items, is_library))).and_item(legible(message)));
}

}  // namespace codeferry::encoding
