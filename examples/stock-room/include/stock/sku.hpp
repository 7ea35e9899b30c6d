#pragma once

#include <cstdint>
#include <string>

namespace stock {

/// A code in capitals, without spaces or dashes.
std::string normalised(const std::string& code);

/// Splits a code such as `AB12` into its letters and its number. False if it has another form.
bool split_code(const std::string& code, std::string& letters, int& number);

/// Which of some bins a code belongs in.
std::uint32_t bin_of(const std::string& code, std::uint32_t bins);

}  // namespace stock
