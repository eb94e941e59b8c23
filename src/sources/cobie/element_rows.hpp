#pragma once

#include "sources/cobie/identity.hpp"
#include "sources/cobie/reading.hpp"

namespace bimq::cobie {

// Makes elements of rows. Each cell is reported once, so that a policy that withholds it leaves no copy.
class ElementRows {
 public:
  explicit ElementRows(Reading& reading) : reading_(reading), draft_(reading.draft) {}

  // `linked` are the keys of the columns that the caller turns into links. `type` may be kNoElement.
  Handle add(const Record& record, std::vector<std::string_view> linked, Handle type = kNoElement);
  // With its project and site.
  void add_facility(const Record& record);

 private:
  Handle add_context(const Record& record, std::string_view ifc_class, std::string_view word);
  void classify(Handle element, std::string_view category);
  void add_fields(Handle element, const Record& record, std::span<const std::string_view> taken);

  Reading& reading_;
  Draft& draft_;
  Ids ids_;
  std::map<std::string, Handle> contexts_;
};

}  // namespace bimq::cobie
