#include "query/sql/classes.hpp"

#include <algorithm>

namespace bimq::sqlite {

bool Classes::is_a(std::string_view subject, std::string_view wanted) {
  Wanted& test = resolve(wanted);
  const schema::Class* ifc_class = find(subject);
  if (ifc_class == nullptr) {
    if (const ElementId element = context_.element_named(subject); element != kNoElement) {
      return test.filter.matches(element);
    }
    ifc_class = context_.view.facts().schema->find_class_in_any_release(schema::Term(subject));
  }
  note_class_only(test);
  return ifc_class != nullptr && ifc_class->is_a(test.ifc_class->term);
}

std::span<const ElementId> Classes::members(std::string_view wanted) {
  Wanted& test = resolve(wanted);
  note_class_only(test);
  return test.members;
}

Classes::Wanted& Classes::resolve(std::string_view name) {
  if (const auto known = wanted_.find(name); known != wanted_.end()) return known->second;
  constexpr size_t kMostNotes = 12;
  const View& view = context_.view;
  const std::array names = {std::string(name)};
  Wanted wanted{.filter = ClassFilter(view, names, true), .ifc_class = find(name)};
  if (wanted.ifc_class == nullptr) wanted.ifc_class = &schema::class_named(name, *view.facts().schema);
  Answer remarks;
  wanted.members = wanted.filter.select(remarks);
  const auto is_of_other_class = [&](ElementId element) { return !view[element].is_a(wanted.ifc_class->term); };
  if (wanted.members.empty() && wanted_.size() < kMostNotes) context_.note(remarks.notes.back());
  wanted.known_by_type = std::erase_if(wanted.members, is_of_other_class) > 0;
  context_.budget.hold(sizeof(Wanted) + (wanted.members.size() * sizeof(ElementId)));
  context_.budget.check();
  return wanted_.emplace(name, std::move(wanted)).first->second;
}

const schema::Class* Classes::find(std::string_view name) {
  const schema::Term term(name);
  const View& view = context_.view;
  if (const schema::Class* own = view.facts().schema->find_class(term)) return own;
  if (in_model_.empty()) {
    for (const ElementId element : view.elements()) {
      in_model_.try_emplace(view[element].ifc_class->term.hash(), view[element].ifc_class);
    }
  }
  const auto found = in_model_.find(term.hash());
  return found != in_model_.end() ? found->second : nullptr;
}

void Classes::note_class_only(Wanted& wanted) {
  if (!wanted.known_by_type || std::exchange(wanted.noted, true)) return;
  context_.note(fmt::format("{0} has no class {1}: is_a(id, '{1}') finds the elements whose type is an {1}Type.",
                            context_.view.facts().schema->name(), wanted.ifc_class->name));
}

}  // namespace bimq::sqlite
