#include "query/class_filter.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "query/absent_name.hpp"
#include "query/tally.hpp"

namespace bimq {
namespace {

const schema::Class& find_class(const View& view, std::string_view name) {
  const schema::Term term(name);
  if (const schema::Class* own = view.facts().schema->find_class(term)) return *own;
  for (const ElementId element : view.elements()) {
    if (view[element].ifc_class->is(term)) return *view[element].ifc_class;
  }
  try {
    return schema::class_named(name, *view.facts().schema);
  } catch (const Error& error) {
    throw AbsentClass(error);
  }
}

}  // namespace

ClassFilter::ClassFilter(const View& view, std::span<const std::string> names, bool with_subtypes)
    : view_(view), with_subtypes_(with_subtypes) {
  const schema::Schema& schema = *view.facts().schema;
  for (const std::string& name : names) {
    Wanted wanted{.ifc_class = &find_class(view, name)};
    if (!wanted.ifc_class->is_a("IfcObjectDefinition") && !wanted.ifc_class->is("IfcRoot")) {
      throw usage_error("{} is not a class of elements or types; `cite` shows such a statement by its #ref",
                        wanted.ifc_class->name);
    }
    if (schema.find_class(wanted.ifc_class->term) == nullptr) {
      wanted.type_class = schema.find_class(schema::Term(std::string(wanted.ifc_class->name) + "Type"));
    }
    wanted_.push_back(wanted);
  }
}

bool ClassFilter::matches(ElementId element, const Wanted& wanted) const {
  const Element& record = view_[element];
  const schema::Term term = wanted.ifc_class->term;
  if (with_subtypes_ ? record.is_a(term) : record.ifc_class->is(term)) return true;
  return wanted.type_class != nullptr && record.type != kNoElement &&
         view_[record.type].is_a(wanted.type_class->term) &&
         view_.origin_of(record.ref).file->schema->find_class(term) == nullptr;
}

bool ClassFilter::matches(ElementId element) const {
  return std::ranges::any_of(wanted_, [&](const Wanted& wanted) { return matches(element, wanted); });
}

std::vector<ElementId> ClassFilter::select(Answer& answer) const {
  const std::span<const ElementId> all = view_.elements();
  auto found = parallel_collect<ElementId>(all.size(), 16384, [&](size_t begin, size_t end, auto& out) {
    std::ranges::copy_if(all.subspan(begin, end - begin), std::back_inserter(out),
                         [&](ElementId element) { return matches(element); });
  });
  for (const Wanted& wanted : wanted_) {
    if (wanted.type_class != nullptr) {
      answer.note("{} has no class {}: elements whose type is an {} were taken.", view_.facts().schema->name(),
                  wanted.ifc_class->name, wanted.type_class->name);
    }
    if (std::ranges::none_of(found, [&](ElementId element) { return matches(element, wanted); })) {
      note_absence(wanted, answer);
    }
  }
  return found;
}

void ClassFilter::note_absence(const Wanted& wanted, Answer& answer) const {
  // Its nearest relatives: those under the closest supertype that has any elements.
  Tally relatives;
  for (const schema::Class* level = wanted.ifc_class; level != nullptr && relatives.empty(); level = level->supertype) {
    for (const ElementId element : view_.of_class(level->term)) relatives.add(view_[element].ifc_class->name);
  }
  std::string note = fmt::format("There is no {} among the model's {}.", wanted.ifc_class->name,
                                 counted(view_.elements().size(), "element"));
  if (!relatives.empty()) note += fmt::format(" The nearest classes in it: {}.", relatives.text(8));
  if (const size_t proxies = view_.of_class("IfcBuildingElementProxy").size();
      proxies > 0 && wanted.ifc_class->is_a("IfcElement")) {
    note += fmt::format(" It has {} of class IfcBuildingElementProxy, which can stand for anything.", proxies);
  }
  answer.notes.push_back(std::move(note));
}

std::string ClassFilter::label() const {
  std::vector<std::string> names;
  for (const Wanted& wanted : wanted_) names.emplace_back(wanted.ifc_class->name);
  return join(names);
}

}  // namespace bimq
