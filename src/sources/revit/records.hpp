#pragma once

#include <vector>

#include "sources/draft/draft.hpp"
#include "sources/json/walker.hpp"
#include "sources/revit/measures.hpp"

namespace bimq::revit {

// Reads what one record says of itself. A member of the wrong kind is an input error.
class RecordReader {
 public:
  enum class Role : uint8_t { kProject, kType, kElement };

  RecordReader(Draft& draft, json::Walker& walker) : draft_(draft), walker_(walker) {}

  // The element's id is its UniqueId.
  Draft::Handle read(const json::Value& record, Role role);

  std::string_view text(const json::Value& object, std::string_view key);

 private:
  [[noreturn]] void reject(const json::Value& value, std::string_view cause);
  const json::Value& member(const json::Value& object, std::string_view key, json::Value::Kind kind);
  Place place_of(const json::Value& value) { return draft_.record(walker_.line_of(value), value.extent()); }
  Property read_parameter(const json::Value& parameter);
  MaterialParts read_materials(const json::Value& list);

  Draft& draft_;
  json::Walker& walker_;
  std::vector<Property> properties_;
  Measures measures_{draft_};
  boost::unordered_flat_map<const Name*, Kind> kinds_;
};

}  // namespace bimq::revit
