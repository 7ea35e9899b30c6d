// JSON, as much of it as the host and the runtime exchange.
#pragma once

#include <bits/stdc++.h>

namespace codeferry {

// What is learnt of a value only after it has been written down: whether anything else refers to it.
struct Identity {
    int label = 0;
    const char* unless_shared = nullptr;  // a flag that is set on a value which stays without a label
};

struct Json {
    enum class Kind { null, literal, text, array, object } kind = Kind::null;
    std::string text;         // also of a number or a boolean
    std::vector<Json> items;  // also the values of an object
    std::vector<std::string> keys;
    std::shared_ptr<Identity> identity;

    static Json of(Kind kind, std::string text = "") {
        Json made;
        made.kind = kind;
        made.text = std::move(text);
        return made;
    }
    static Json literal(std::string text) { return of(Kind::literal, std::move(text)); }
    static Json boolean(bool value) { return literal(value ? "true" : "false"); }
    static Json number(long value) { return literal(std::to_string(value)); }
    static Json string(std::string text) { return of(Kind::text, std::move(text)); }
    static Json array() { return of(Kind::array); }
    static Json object() { return of(Kind::object); }
    static Json tagged(const char* tag) { return object().with("$", tag); }

    bool is_null() const { return kind == Kind::null; }
    bool is_true() const { return text == "true"; }
    bool is(std::string_view tag) const { return (*this)["$"].text == tag; }
    long integer() const { return std::atol(text.c_str()); }

    const Json& operator[](std::string_view key) const {
        static const Json absent;
        for (std::size_t index = 0; index < keys.size(); ++index) {
            if (keys[index] == key) return items[index];
        }
        return absent;
    }

    [[gnu::noinline]] void add(Json&& item) { items.push_back(std::move(item)); }
    [[gnu::noinline]] void set(std::string_view key, Json&& value) {
        keys.emplace_back(key);
        add(std::move(value));
    }
    Json&& with(std::string_view key, Json&& value) && { return set(key, std::move(value)), std::move(*this); }
    [[gnu::noinline]] Json&& with(std::string_view key, std::string_view value) && {
        return std::move(*this).with(key, string(std::string(value)));
    }
    Json&& and_item(Json&& item) && { return add(std::move(item)), std::move(*this); }

    std::string written() const {
        std::string out;
        write(out);
        return out;
    }

    Json() = default;
    Json(const Json&);
    Json(Json&&) noexcept;
    Json& operator=(Json&&) noexcept;
    ~Json();

private:
    static void quote(std::string_view text, std::string& out) {
        out += '"';
        for (unsigned char byte : text) {
            char escape[8];
            if (byte >= ' ' && byte != '"' && byte != '\\') out += byte;
            else out.append(escape, std::sprintf(escape, "\\u%04x", byte));
        }
        out += '"';
    }

    void write(std::string& out) const {
        if (kind == Kind::text) return quote(text, out);
        if (kind != Kind::array && kind != Kind::object) return void(out += is_null() ? "null" : text.c_str());
        out += kind == Kind::array ? '[' : '{';
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (index) out += ',';
            if (kind == Kind::object) quote(keys[index], out), out += ':';
            items[index].write(out);
        }
        if (identity && identity->label) out += ",\"label\":" + std::to_string(identity->label);
        else if (identity && identity->unless_shared) out += ',', quote(identity->unless_shared, out), out += ":true";
        out += kind == Kind::array ? ']' : '}';
    }
};

// Inlined, these would be most of the runtime's code.
[[gnu::noinline]] Json::Json(const Json&) = default;
[[gnu::noinline]] Json::Json(Json&&) noexcept = default;
[[gnu::noinline]] Json& Json::operator=(Json&&) noexcept = default;
[[gnu::noinline]] Json::~Json() = default;

// Reads what the host wrote: valid, without white space, and with escapes for ASCII alone.
inline Json parsed(const char*& at) {
    Json value;
    if (*at == '"') {
        value.kind = Json::Kind::text;
        for (++at; *at != '"'; ++at) {
            if (*at != '\\') {
                value.text += *at;
            } else if (*++at == 'u') {
                value.text += char(std::stoi(std::string(at + 1, 4), nullptr, 16));
                at += 4;
            } else {
                const char* named = std::strchr("b\bf\fn\nr\rt\t", *at);
                value.text += named ? named[1] : *at;
            }
        }
        ++at;
    } else if (*at == '[' || *at == '{') {
        value.kind = *at++ == '[' ? Json::Kind::array : Json::Kind::object;
        while (*at != ']' && *at != '}') {
            if (value.kind == Json::Kind::object) value.keys.push_back(parsed(at).text), ++at;
            value.add(parsed(at));
            at += *at == ',';
        }
        ++at;
    } else {
        std::string_view word(at, std::strcspn(at, ",]}"));
        if (word != "null") value = Json::literal(std::string(word));
        at += word.size();
    }
    return value;
}

}  // namespace codeferry
