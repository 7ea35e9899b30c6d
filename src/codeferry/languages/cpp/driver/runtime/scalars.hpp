// Numbers and texts, between their bytes in memory and `records.values`.
#pragma once

#include "json.hpp"

namespace codeferry {

using Wide = __int128;

inline Wide integer_at(const void* at, const Type& type) {
    unsigned __int128 bits = 0;
    std::memcpy(&bits, at, type.size);
    int spare = 8 * (sizeof bits - type.size);
    return type.is_signed ? Wide(bits << spare) >> spare : Wide(bits);
}

inline std::string digits_of(Wide number) {
    char digits[48];
    return {digits, std::to_chars(digits, std::end(digits), number).ptr};
}

inline std::optional<Wide> integer_in(std::string_view digits) {
    Wide number = digits == "true";
    if (digits == "true" || digits == "false") return number;
    bool fits = std::from_chars(digits.begin(), digits.end(), number).ec == std::errc();
    return fits ? std::optional(number) : std::nullopt;
}

inline Json real_at(const void* at, const Type& type) {
    double value = type.size == sizeof(float) ? *static_cast<const float*>(at)
        : type.size == sizeof(double)         ? *static_cast<const double*>(at)
                                              : double(*static_cast<const long double*>(at));
    char digits[40];
    std::string text(digits, std::to_chars(digits, std::end(digits), value).ptr);
    if (text.find_first_of(".en") == text.npos) text += ".0";
    return Json::tagged("real")
        .with("text", std::isnan(value) ? "nan" : text)
        .with("bits", Json::number(type.size == sizeof(float) ? 32 : 64));
}

inline void put_real(void* at, const Type& type, double value) {
    if (type.size == sizeof(float)) *static_cast<float*>(at) = value;
    else if (type.size == sizeof(double)) *static_cast<double*>(at) = value;
    else *static_cast<long double*>(at) = value;
}

using Points = std::u32string;

inline bool is_surrogate(char32_t point) { return point >= 0xD800 && point < 0xE000; }

// Surrogates are taken like other code points, and a stray byte becomes one.
inline Points from_utf8(std::string_view bytes) {
    Points points;
    for (std::size_t at = 0; at < bytes.size();) {
        unsigned char lead = bytes[at];
        int more = std::max(std::countl_one(lead) - 1, 0), found = 0;
        char32_t point = lead & (0x7F >> more);
        for (; found < more && at + 1 + found < bytes.size() && (bytes[at + 1 + found] & 0xC0) == 0x80; ++found)
            point = point << 6 | (bytes[at + 1 + found] & 0x3F);
        constexpr char32_t least[] = {0x80, 0x80, 0x800, 0x10000};
        bool whole = lead < 0x80 || (more <= 3 && more && found == more && point >= least[more] && point < 0x110000);
        points += whole ? point : 0xDC00 + lead;
        at += whole ? 1 + more : 1;
    }
    return points;
}

inline std::string to_utf8(const Points& points) {
    std::string bytes;
    for (char32_t point : points) {
        int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
        bytes += char(more ? 0xFF80 >> more | point >> 6 * more : point);
        while (more--) bytes += char(0x80 | (point >> 6 * more & 0x3F));
    }
    return bytes;
}

inline Points from_utf16(std::u16string_view units) {
    Points points;
    for (char16_t unit : units) {
        bool pairs = unit >> 10 == 0x37 && !points.empty() && points.back() >> 10 == 0x36;
        if (pairs) points.back() = 0x10000 + ((points.back() & 0x3FF) << 10 | (unit & 0x3FF));
        else points += unit;
    }
    return points;
}

inline std::u16string to_utf16(const Points& points) {
    std::u16string units;
    for (char32_t point : points) {
        if (point >= 0x10000) units += char16_t(0xD7C0 + (point >> 10));
        units += char16_t(point >= 0x10000 ? 0xDC00 | (point & 0x3FF) : point);
    }
    return units;
}

// Any bytes, as text that JSON can carry.
inline Json legible(std::string_view bytes) {
    Points points = from_utf8(bytes);
    std::replace_if(points.begin(), points.end(), is_surrogate, U'\uFFFD');
    return Json::string(to_utf8(points));
}

inline Json text_value(const Points& points) {
    auto is_odd = [](char32_t point) { return is_surrogate(point) || point >= 0x110000; };
    if (std::none_of(points.begin(), points.end(), is_odd)) return Json::string(to_utf8(points));
    Json units = Json::array();
    for (char16_t unit : to_utf16(points)) units.add(Json::number(unit));
    return Json::tagged("units").with("units", std::move(units));
}

// The text that a value spells, if it is one that does.
inline std::optional<Points> points_in(const Json& value) {
    if (value.kind == Json::Kind::text) return from_utf8(value.text);
    if (value.is("char")) return Points(1, value["code"].integer());
    if (value.is("library") && !value["state"].items.empty()) return points_in(value["state"].items[0]);
    if (!value.is("units") && value["element"].text != "char") return std::nullopt;
    std::u16string units;
    for (const Json& unit : value["units"].items) units += unit.integer();
    for (const Json& item : value["items"].items) units += to_utf16(Points(1, item["code"].integer()));
    if (!units.empty()) units.append(value["padding"].integer(), units.back());
    return from_utf16(units);
}

// `bytewise` text has a character for each byte, and any other is UTF-8, UTF-16 or UTF-32.
inline Points points_at(const void* at, std::size_t count, std::size_t width, bool bytewise) {
    auto* bytes = static_cast<const unsigned char*>(at);
    if (width == 1) return bytewise ? Points(bytes, bytes + count) : from_utf8({static_cast<const char*>(at), count});
    if (width == 2) return from_utf16({static_cast<const char16_t*>(at), count});
    return {static_cast<const char32_t*>(at), count};
}

inline std::string bytes_of(const Points& points, std::size_t width, bool bytewise) {
    if (width == 1) return bytewise ? std::string(points.begin(), points.end()) : to_utf8(points);
    if (width == 4) return {reinterpret_cast<const char*>(points.data()), points.size() * width};
    std::u16string units = to_utf16(points);
    return {reinterpret_cast<const char*>(units.data()), units.size() * width};
}

}  // namespace codeferry
