#pragma once

#include <optional>
#include <string_view>

// Each looks at the start of a file that no reader knows.
namespace bimq {

// If it is a model in a form that bimq does not read: which, and what to export instead.
std::optional<std::string_view> unread_variant(std::string_view start);

std::string_view why_not_a_model(std::string_view start);

}  // namespace bimq
