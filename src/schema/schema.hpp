#pragma once

#include <array>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "schema/class.hpp"

namespace bimq::schema {

// kInterim holds only the classes that IFC4X1 and IFC4X2 had and IFC4X3 dropped.
enum class Version : uint8_t { kIfc2x3, kIfc4, kIfc4x3, kInterim };

inline constexpr std::array kReleasedVersions = {Version::kIfc4x3, Version::kIfc4, Version::kIfc2x3};

struct Type {
  enum class Kind : uint8_t { kDefined, kEnumeration, kSelect };

  Kind kind;
  std::string_view name;
  std::string_view definition;  // The underlying type, or the members with spaces between them.
};

// One release of IFC, read on first use from the table that tools/generate_schema.py writes.
class Schema {
 public:
  static const Schema& of(Version version);

  Schema(Version version, std::string_view name, std::string_view table);
  Schema(const Schema&) = delete;
  Schema& operator=(const Schema&) = delete;

  [[nodiscard]] Version version() const { return version_; }
  [[nodiscard]] std::string_view name() const { return name_; }
  [[nodiscard]] std::span<const Class> classes() const { return classes_; }
  [[nodiscard]] std::span<const Type> types() const { return types_; }

  // Each is null if there is none.
  [[nodiscard]] const Class* find_class(Term term) const;
  [[nodiscard]] const Type* find_type(Term term) const;
  // From another release if this one lacks it.
  [[nodiscard]] const Class* find_class_in_any_release(Term term) const;

 private:
  void add_class(std::string_view name, std::string_view rest);

  Version version_;
  std::string_view name_;
  std::vector<Class> classes_;
  std::vector<Attribute> attributes_;
  std::vector<Type> types_;
  std::unordered_map<uint64_t, const Class*> class_by_term_;
  std::unordered_map<uint64_t, const Type*> type_by_term_;
};

// The class that a user names, with or without "Ifc". Throws a usage error with near matches if no release has it.
const Class& class_named(std::string_view name, const Schema& preferred, const std::string& place = {});

}  // namespace bimq::schema
