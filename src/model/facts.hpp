#pragma once

#include <string>
#include <vector>

#include "base/datum.hpp"
#include "model/flaws.hpp"
#include "schema/schema.hpp"

namespace bimq {

struct Repertoire;

// What holds for a file as a whole.
struct FileFacts {
  std::string name;  // Without its folder.
  std::string format;
  const Repertoire* repertoire = nullptr;  // Null for IFC, in any encoding.
  std::string declared_schema;
  const schema::Schema* schema = nullptr;
  std::string_view id_kind;
  bool ids_are_local = false;  // Even one that looks like a GUID may be another file's too, by chance.
  std::string authoring_tool;
  Datum header;
  Datum units;  // As the file declares them.
  uint64_t bytes = 0;
  uint64_t statements = 0;
  std::vector<std::string> notes;
  std::vector<std::string> statement_notes;  // These name statements, so a policy drops them.
};

// Where a statement comes from, as a citation gives it.
struct Origin {
  const FileFacts* file = nullptr;
  std::string_view sheet;  // Of a workbook, in which lines are rows.
  uint64_t ref = 0;        // Within that file.
};

// One value of a statement as it is written, in the file's own units.
struct WrittenValue {
  enum class Kind : uint8_t { kPlain, kReference, kList };

  Kind kind = Kind::kPlain;
  Datum plain;
  uint64_t ref = 0;
  std::vector<WrittenValue> items;
  std::string type;  // "IfcLabel", where the statement names one.
};

struct Statement {
  struct Attribute {
    std::string name;  // Its position, from 1, if the schema has no name for it.
    WrittenValue value;
  };

  Place place;
  const schema::Class* ifc_class = nullptr;
  std::string text;  // As written, up to limits::kCitedBytes.
  bool cut_short = false;
  std::vector<Attribute> attributes;  // Read from `text`, so they hold nothing that it does not.
  std::string unreadable;             // Why there are no attributes, if that is so.
};

}  // namespace bimq
