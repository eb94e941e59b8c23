#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "query/class_filter.hpp"
#include "query/sql/context.hpp"

namespace bimq::sqlite {

// is_a(), as a function and as a filter. Each method throws a usage error if `wanted` names no class.
class Classes {
 public:
  explicit Classes(Context& context) : context_(context) {}

  [[nodiscard]] Context& context() const { return context_; }
  // `subject` is a class's name or an element's id.
  bool is_a(std::string_view subject, std::string_view wanted);
  // The elements for which is_a(type, wanted) holds.
  std::span<const ElementId> members(std::string_view wanted);

 private:
  struct Wanted {
    ClassFilter filter;
    const schema::Class* ifc_class = nullptr;
    std::vector<ElementId> members;
    // The model's release lacks the class, and only an element's type tells: IFC2X3 has no IfcBoiler.
    bool known_by_type = false;
    bool noted = false;
  };

  Wanted& resolve(std::string_view name);
  const schema::Class* find(std::string_view name);
  void note_class_only(Wanted& wanted);

  Context& context_;
  std::map<std::string, Wanted, std::less<>> wanted_;
  std::unordered_map<uint64_t, const schema::Class*> in_model_;
};

}  // namespace bimq::sqlite
