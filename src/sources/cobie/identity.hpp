#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "schema/schema.hpp"
#include "sources/cobie/tables.hpp"

namespace bimq::cobie {

// A GlobalId, UUID or Revit UniqueId. Short numbers are not, since they change with each export.
bool is_lasting_id(std::string_view identifier);

// Gives out ids, each once.
class Ids {
 public:
  // Sets apart the made ids of different facilities.
  void set_facility(std::string_view name) { facility_ = name; }
  // The row's own identifier, if it is a lasting one and free. Otherwise a hash of `kind` and `name`: a policy may
  // withhold a name, but never an id.
  std::string take(std::string_view identifier, std::string_view kind, std::string_view name);

 private:
  std::string facility_;
  boost::unordered_flat_map<std::string, size_t> uses_;
};

struct Kind {
  const schema::Class* ifc_class = nullptr;
  std::string_view predefined_type;
};

// What a row of `table` is, given its ExtObject and, for a component, its type's class.
Kind kind_of(Table table, std::string_view ext_object, const schema::Class* type);

}  // namespace bimq::cobie
