#include "query/material_filter.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "query/fields/built_in.hpp"
#include "query/material_rows.hpp"
#include "query/selector/near_names.hpp"
#include "query/selector/selector.hpp"

namespace bimq {
namespace {

std::optional<Pattern> pattern_in_any_case(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(Pattern(fmt::format("(?i){}", text)));
}

bool tests_material(const selector::Facet& facet) {
  return !facet.op.empty() && std::ranges::any_of(facet.keys, names_material, &selector::Word::text);
}

std::vector<selector::Chain> chains_of(const Arguments& arguments) {
  return arguments.has("where") ? selector::parse(arguments.text("where")) : std::vector<selector::Chain>();
}

bool any_tests_material(std::span<const selector::Chain> chains) {
  return std::ranges::any_of(chains, [](const auto& chain) { return std::ranges::any_of(chain, tests_material); });
}

}  // namespace

MaterialFilter::MaterialFilter(const Arguments& arguments)
    : text_(arguments.text("material")),
      wanted_(pattern_in_any_case(text_)),
      unwanted_(pattern_in_any_case(arguments.text("except"))) {}

bool MaterialFilter::wants(const MaterialPart& part) const {
  return !part.name.empty() && (!wanted_ || wanted_->found_in(part.name));
}

bool MaterialFilter::excepts(const MaterialPart& part) const { return unwanted_ && unwanted_->found_in(part.name); }

void MaterialFilter::narrow(const View& view, Selection& selection, Answer& answer) const {
  if (!narrows() || selection.elements.empty()) return;
  const std::string looked_at = selection.described();
  std::vector<std::string> excepted;
  std::vector<std::string> others;
  std::unordered_map<std::string_view, bool> taken;
  std::erase_if(selection.elements, [&](ElementId element) {
    bool has_one = false;
    for (const MaterialPart& part : view.materials(element)) {
      const auto [entry, added] = taken.try_emplace(part.name);
      if (added) entry->second = takes(part);
      if (added && !entry->second && !part.name.empty()) (wants(part) ? excepted : others).emplace_back(part.name);
      has_one = has_one || entry->second;
    }
    return !has_one;
  });
  selection.label += " with such a material";
  std::ranges::sort(excepted);
  std::ranges::sort(others);
  if (!excepted.empty()) answer.note("Left out by `except`: {}.", join_some(excepted, 8));
  if (selection.elements.empty()) {
    answer.note("None of {} has such a material. {}", looked_at, selector::names_instead(text_, others));
  } else if (!others.empty()) {
    answer.note("The other materials, which are left out: {}.", join_some(others, 20));
  }
}

bool names_material(std::string_view field) {
  const BuiltIn* built_in = find_built_in(name_key(field));
  return built_in != nullptr && built_in->name == "material";
}

bool goes_by_material(const Arguments& arguments) {
  return std::ranges::any_of(arguments.list("group_by"), names_material) || any_tests_material(chains_of(arguments));
}

std::vector<ElementId> passing_but_for_material(const View& view, const Arguments& arguments) {
  std::vector<selector::Chain> chains = chains_of(arguments);
  if (!MaterialFilter(arguments).narrows() && !any_tests_material(chains)) return {};
  Datum others = Datum::object();
  for (const Parameter& filter : filter_parameters()) {
    if (filter.name != "where") others.set(filter.name, arguments.values()[filter.name]);
  }
  Answer unheard;
  Selection bare = select(view, Arguments(filter_parameters(), others), unheard, {.usual = "IfcElement"});
  const std::vector<bool> has = elements_with_material(view);
  std::erase_if(bare.elements, [&](ElementId element) { return has[element] || !is_physical(view[element]); });
  if (chains.empty()) return bare.elements;
  const selector::Facet has_none = selector::parse("material=NULL")[0][0];
  for (selector::Chain& chain : chains) std::ranges::replace_if(chain, tests_material, has_none);
  return selector::choose(view, chains, bare.elements, bare, unheard);
}

}  // namespace bimq
