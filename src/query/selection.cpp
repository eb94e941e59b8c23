#include "query/selection.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/sorted.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "query/absent_name.hpp"
#include "query/class_filter.hpp"
#include "query/selector/selector.hpp"
#include "query/tally.hpp"

namespace bimq {
namespace {

constexpr auto kFilters = std::to_array<Parameter>({
    {.name = "type", .kind = Parameter::Kind::kList, .description = "IFC classes, such as IfcDoor,IfcWindow"},
    {.name = "include_subtypes", .kind = Parameter::Kind::kFlag, .description = "Whether `type` takes subtypes (true)"},
    {.name = "where",
     .description =
         "An IfcOpenShell selector; comma is and, plus is or: IfcWall, Derived.IsExternal=TRUE, Width>=200mm, "
         "Name*=\"Brick\", material=/.*Concrete/ (a pattern must match from the start), FireRating!=NULL + IfcSlab"},
    {.name = "storey", .description = "A storey's id, name, or a unique part of its name"},
    {.name = "name_contains", .description = "Part of the name or long name, in any letter case"},
    {.name = "predefined_type", .description = "Such as FLOOR, or a user-defined type's text"},
});

// Narrows a selection. When nothing is left, tells what the elements had instead.
template <typename Keep, typename Had>
void narrow(Selection& selection, Answer& answer, const std::string& condition, Keep keep, Had had) {
  std::vector<ElementId> kept;
  std::ranges::copy_if(selection.elements, std::back_inserter(kept), keep);
  if (kept.empty() && !selection.elements.empty()) {
    Tally instead;
    for (const ElementId element : selection.elements) instead.add(had(element).empty() ? "(none)" : had(element));
    answer.note("Looked at {}: none is {}. They have: {}.", selection.described(), condition, instead.text(8));
  }
  selection.elements = std::move(kept);
  selection.label += " " + condition;
}

void narrow_to_storey(const View& view, std::string_view text, Selection& selection, Answer& answer) {
  const std::vector<ElementId> storeys = storeys_named(view, text);
  const std::string name = in_quotes(view[storeys[0]].name.empty() ? view[storeys[0]].id : view[storeys[0]].name);
  if (storeys.size() > 1) answer.note("{} storeys are named {}, and all count; an id picks one.", storeys.size(), name);
  if (view.with_id(text).empty() && name_key(text) != name_key(view[storeys[0]].name)) {
    answer.note("The storey {} was taken to mean {}.", in_quotes(text), name);
  }
  const size_t unplaced = std::ranges::count_if(selection.elements, [&](ElementId element) {
    return view[element].storey == kNoElement && (is_physical(view[element]) || view[element].is_a("IfcSpace"));
  });
  if (unplaced > 0) answer.note("{} of {} are on no storey, and were left out.", unplaced, selection.described());
  narrow(
      selection, answer, "on storey " + name,
      [&](ElementId element) { return std::ranges::binary_search(storeys, view[element].storey); },
      [&](ElementId element) { return view.name_of(view[element].storey); });
}

void narrow_by_selector(const View& view, std::string_view text, bool typed, Selection& selection, Answer& answer) {
  selection.elements =
      selector::choose(view, selector::parse(text), typed ? selection.elements : view.elements(), selection, answer);
  selection.label = fmt::format("{}where {}", typed ? selection.label + " " : "", utf8_prefix(text, 80));
  const size_t types =
      std::ranges::count_if(selection.elements, [&](ElementId id) { return view[id].is_a("IfcTypeObject"); });
  if (types > 0 && types < selection.elements.size()) {
    answer.note("{} of these are type objects, not things in the building; name a class to leave them out.", types);
  }
}

[[noreturn]] void fail_absent_storey(std::string_view text, std::span<const std::string> names) {
  try {
    fail_unknown("storey", text, names);
  } catch (const Error& error) {
    throw AbsentName(error);
  }
}

// A part must not cut a number, other than off its leading zeros: "1" is in "01", but not in "10" or "201".
bool has_part(std::string_view name, std::string_view part) {
  if (part.empty()) return false;
  for (size_t at = name.find(part); at != std::string_view::npos; at = name.find(part, at + 1)) {
    const size_t before = name.substr(0, at).find_last_not_of('0');
    const std::string_view after = name.substr(at + part.size());
    const bool cuts_start = is_digit(part.front()) && before != std::string_view::npos && is_digit(name[before]);
    const bool cuts_end = is_digit(part.back()) && !after.empty() && is_digit(after[0]);
    if (!cuts_start && !cuts_end) return true;
  }
  return false;
}

}  // namespace

std::span<const Parameter> filter_parameters() { return kFilters; }

std::string Selection::described() const { return fmt::format("{} ({})", counted(elements.size(), "element"), label); }

std::vector<ElementId> elements_with_ids(const View& view, std::span<const std::string> ids, Answer& answer) {
  std::vector<ElementId> elements;
  std::vector<std::string> not_found;
  for (const std::string& id : ids) {
    view.require_one_file(id);
    const std::vector<ElementId> found = view.with_id(id);
    if (found.empty()) not_found.push_back(id);
    elements.insert(elements.end(), found.begin(), found.end());
  }
  sort_unique(elements);
  if (!not_found.empty()) {
    answer.note("{} of {} matched none of the model's {}.", not_found.size(), counted(ids.size(), "id"),
                counted(view.elements().size(), "element"));
  }
  answer.summary.set("not_found", not_found);
  return elements;
}

Selection select(const View& view, const Arguments& arguments, Answer& answer, const Subject& subject) {
  std::vector<std::string> classes = arguments.list("type");
  const bool typed = !classes.empty();
  if (!typed) classes.emplace_back(subject.usual);
  if (!typed && subject.with_types && arguments.has("where")) classes.emplace_back("IfcTypeProduct");
  const ClassFilter filter(view, classes, !typed || arguments.flag("include_subtypes", true));
  Answer unheard;
  Selection selection{.elements = filter.select(!typed && arguments.has("where") ? unheard : answer),
                      .label = filter.label()};
  if (arguments.has("where")) narrow_by_selector(view, arguments.text("where"), typed, selection, answer);

  const schema::Term usual(subject.usual);
  if (subject.confined &&
      std::erase_if(selection.elements, [&](ElementId element) { return !view[element].is_a(usual); }) > 0) {
    answer.note("This question is about {} only; other elements were left out.", subject.usual);
  }
  if (arguments.has("storey")) narrow_to_storey(view, arguments.text("storey"), selection, answer);
  if (const std::string part = fold_case(arguments.text("name_contains")); !part.empty()) {
    view.require_field("name", true);
    const auto holds = [&](std::string_view name) { return fold_case(name).find(part) != std::string::npos; };
    narrow(
        selection, answer, "named with " + in_quotes(arguments.text("name_contains")),
        [&](ElementId element) { return holds(view[element].name) || holds(view[element].long_name); },
        [&](ElementId element) {
          return view[element].long_name.empty() ? view[element].name : view[element].long_name;
        });
  }
  if (const std::string key = name_key(arguments.text("predefined_type")); !key.empty()) {
    view.require_field("predefined_type", true);
    narrow(
        selection, answer, "of predefined type " + in_quotes(arguments.text("predefined_type")),
        [&](ElementId element) {
          return name_key(view[element].predefined_type) == key ||
                 (view[element].user_defined_type && key == "userdefined");
        },
        [&](ElementId element) { return view[element].predefined_type; });
  }
  return selection;
}

std::vector<ElementId> storeys_named(const View& view, std::string_view text) {
  std::vector<ElementId> all = view.of_class("IfcBuildingStorey");
  view.require_one_file(text);
  const std::vector<ElementId> by_id = view.with_id(text);
  if (by_id.empty()) view.require_field("storey_name", true);
  const std::string folded = fold_case(trim(text));
  const auto matching = [&](const std::function<bool(ElementId)>& matches) {
    std::vector<ElementId> found;
    std::ranges::copy_if(all, std::back_inserter(found), matches);
    return found;
  };
  auto found = matching([&](ElementId storey) { return std::ranges::count(by_id, storey) > 0; });
  if (found.empty()) found = matching([&](ElementId storey) { return view[storey].name == text; });
  if (found.empty()) found = matching([&](ElementId storey) { return name_key(view[storey].name) == name_key(text); });
  const auto is_named_so = [&](const Element* record) { return name_key(record->name) == name_key(text); };
  if (found.empty())
    found = matching([&](ElementId storey) { return std::ranges::any_of(view.records_of(storey), is_named_so); });
  if (!found.empty()) return found;

  found = matching([&](ElementId storey) { return has_part(fold_case(view[storey].name), folded); });
  if (found.empty()) sort_by_elevation(view, all);
  std::vector<std::string> names;
  std::set<std::string_view> seen;
  for (const ElementId storey : found.empty() ? all : found) {
    if (seen.insert(view[storey].name).second) names.emplace_back(view[storey].name);
  }
  if (found.empty()) fail_absent_storey(text, names);
  if (names.size() > 1) {
    std::ranges::sort(names);
    throw usage_error("the storey {} could be any of: {}", in_quotes(text), join_some(names, 20));
  }
  return found;
}

void sort_by_elevation(const View& view, std::span<ElementId> storeys) {
  std::ranges::stable_sort(storeys, {}, [&](ElementId storey) {
    return view.elevation(storey).value_or(std::numeric_limits<double>::infinity());
  });
}

bool is_physical(const Element& element) {
  return element.is_a("IfcElement") && !element.is_a("IfcFeatureElementSubtraction") &&
         !element.is_a("IfcVirtualElement");
}

}  // namespace bimq
