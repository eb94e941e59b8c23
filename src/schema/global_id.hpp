#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bimq::schema {

bool is_global_id(std::string_view text);

// IFC's 22 characters for a UUID, with or without its hyphens, or for a Revit UniqueId. Nothing for other text.
std::optional<std::string> global_id_of(std::string_view uuid);

}  // namespace bimq::schema
