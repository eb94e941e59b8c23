#pragma once

#include <string>
#include <string_view>

#include "base/datum.hpp"

namespace bimq {

// For an element's content or a quoted attribute, in HTML or XML. Control characters are written as `printable` does.
std::string escape_markup(std::string_view text);

// A column for each key of the rows. The first `text_columns` are set left, and the others right, as figures.
std::string html_table(const Datum::List& rows, size_t text_columns);

// An inert element that a script reads with JSON.parse(element.textContent).
std::string html_data(std::string_view id, const Datum& value);

}  // namespace bimq
