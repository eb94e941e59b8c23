#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "schema/schema.hpp"
#include "step/entry.hpp"

namespace bimq::ifc {

struct SchemaChoice {
  const schema::Schema* schema = nullptr;
  bool exact = false;
};

// The release to read a FILE_SCHEMA identifier with. Its schema is null if the identifier is not IFC's.
SchemaChoice choose_schema(std::string_view identifier);

// Whether a class describes shape or appearance. A question about doors leaves these out of its index.
bool is_geometry(const schema::Class& ifc_class);

// Numbers the classes that a file uses. Which number a class gets depends on the threads, and is never shown.
class Vocabulary {
 public:
  explicit Vocabulary(const schema::Schema& schema);

  // Keeps either geometry or all else. Any thread may call.
  step::ClassCode classify(std::span<const std::string> keywords, bool with_geometry);

  // The rest may be called once the whole file has been classified.
  [[nodiscard]] const schema::Schema& schema() const { return schema_; }
  [[nodiscard]] const schema::Class& class_of(const step::Entry& entry) const { return *classes_[entry.kind]; }
  [[nodiscard]] std::span<const schema::Class* const> classes() const { return classes_; }
  // For each kind, whether its class is wanted.
  [[nodiscard]] std::vector<bool> kinds_where(const std::function<bool(const schema::Class&)>& wanted) const;
  // A class that no schema has, taken to be an element.
  [[nodiscard]] const schema::Class& as_element(const schema::Class& unknown) const;

 private:
  const schema::Class& find_or_invent(const std::string& keyword);

  const schema::Schema& schema_;
  std::mutex mutex_;
  std::vector<const schema::Class*> classes_;
  std::unordered_map<const schema::Class*, step::ClassCode> codes_;

  struct Unknown {
    schema::Class plain;
    schema::Class element;
  };
  std::unordered_map<std::string, Unknown> unknown_;
};

}  // namespace bimq::ifc
