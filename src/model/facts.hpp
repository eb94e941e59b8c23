#pragma once

#include <string>
#include <vector>

#include "base/datum.hpp"
#include "model/flaws.hpp"
#include "schema/schema.hpp"

namespace bimq {

// What holds for a file as a whole.
struct FileFacts {
  std::string name;  // Without its folder.
  std::string format;
  std::string declared_schema;
  const schema::Schema* schema = nullptr;
  std::string_view id_kind;
  std::string authoring_tool;
  Datum header;
  Datum units;  // As the file declares them.
  uint64_t bytes = 0;
  uint64_t statements = 0;
  std::vector<std::string> notes;
  std::vector<std::string> statement_notes;  // These name statements, so a policy drops them.
};

struct Statement {
  Place place;
  const schema::Class* ifc_class = nullptr;
  std::string text;  // As written, up to limits::kCitedBytes.
  bool cut_short = false;
};

}  // namespace bimq
