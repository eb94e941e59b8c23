#include "query/grouping.hpp"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <numeric>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq {
namespace {

constexpr size_t kNoWhole = SIZE_MAX;

bool is_type_name(const Column& key) {
  return key.field().built_in() != nullptr && key.field().built_in()->name == "type_name";
}

const Value& key_value(const Column& key, size_t at) {
  static constexpr Value kNone{};
  return key[at].chosen() ? key[at].found.value : kNone;
}

// For each element, its type. Revit writes a type again for each size or mirror image of its shape, but with the same
// name and Tag, which is its own id there: those are one type.
std::vector<ElementId> distinct_types(const View& view, const Selection& selection) {
  boost::unordered_flat_map<std::tuple<const schema::Class*, std::string_view, std::string_view, std::string_view>,
                            ElementId>
      first;
  std::vector<ElementId> types;
  types.reserve(selection.elements.size());
  for (const ElementId element : selection.elements) {
    const ElementId type = view[element].type;
    const bool tagged = type != kNoElement && !view[type].tag.empty();
    types.push_back(
        tagged ? first.try_emplace({view[type].ifc_class, view[type].name, view[type].tag, view[element].family}, type)
                     .first->second
               : type);
  }
  return types;
}

// A column's name must not be one that the row has anyway.
std::string key_label(const Column& key) {
  const std::string& label = key.field().spelling();
  constexpr std::array kTaken = {"count", "share", "sum", "min", "max", "mean", "unit", "examples", "source"};
  return std::ranges::count(kTaken, label) > 0 ? "by_" + label : label;
}

}  // namespace

void Sum::add(double term) {
  const double next = sum_ + term;
  lost_ += std::abs(sum_) >= std::abs(term) ? (sum_ - next) + term : (term - next) + sum_;
  sum_ = next;
}

double Sum::value() const { return round_stored(sum_ + lost_); }

std::vector<Group> group_by(const View& view, const Selection& selection, std::span<const Column> keys,
                            bool by_name_only) {
  const bool by_type = !by_name_only && std::ranges::any_of(keys, is_type_name);
  const std::vector<ElementId> types = by_type ? distinct_types(view, selection) : std::vector<ElementId>();
  const auto type_at = [&](size_t at) { return by_type ? types[at] : kNoElement; };
  const auto hash = [&](size_t at) {
    uint64_t mixed = type_at(at);
    for (const Column& key : keys) mixed = std::rotl(mixed, 13) ^ key_value(key, at).hash();
    return mixed;
  };
  const auto same = [&](size_t a, size_t b) {
    return type_at(a) == type_at(b) &&
           std::ranges::all_of(keys, [&](const Column& key) { return key_value(key, a) == key_value(key, b); });
  };
  boost::unordered_flat_map<size_t, size_t, decltype(hash), decltype(same)> group_of(0, hash, same);
  std::vector<std::pair<Datum, Group>> keyed;
  for (size_t at = 0; at < selection.elements.size(); ++at) {
    const auto [entry, added] = group_of.try_emplace(at, keyed.size());
    if (added) {
      Datum::List values;
      for (const Column& key : keys) values.push_back(key[at].datum());
      keyed.emplace_back(std::move(values), Group());
    }
    keyed[entry->second].second.members.push_back(at);
  }
  std::ranges::stable_sort(keyed, [](const auto& a, const auto& b) {
    if (a.second.members.size() != b.second.members.size()) return a.second.members.size() > b.second.members.size();
    return compare(a.first, b.first) < 0;
  });
  std::vector<Group> groups;
  groups.reserve(keyed.size());
  for (auto& [key, group] : keyed) groups.push_back(std::move(group));
  return groups;
}

Datum group_row(const View& view, const Selection& selection, std::span<const Column> keys, const Group& group) {
  const size_t first = group.members[0];
  const Element& member = view[selection.elements[first]];
  Datum row = Datum::object();
  for (const Column& key : keys) {
    row.set(key_label(key), key[first].datum());
    if (const std::string_view unit = key_value(key, first).unit(); !unit.empty())
      row.set(key_label(key) + "_unit", unit);
    if (!is_type_name(key)) continue;
    if (!member.family.empty()) row.set("family", member.family);
    if (member.type != kNoElement) row.set("type_ref", view.name_of_ref(view[member.type].ref));
  }
  row.set("count", group.members.size());
  return row;
}

std::vector<ElementId> group_members(const Selection& selection, const Group& group) {
  std::vector<ElementId> members;
  members.reserve(group.members.size());
  for (const size_t at : group.members) members.push_back(selection.elements[at]);
  return members;
}

Datum group_examples(const View& view, const Selection& selection, const Group& group) {
  return examples(view, group_members(selection, group));
}

Measure::Measure(const View& view, const Selection& selection, Field field)
    : selection_(selection), column_(std::move(field), selection.elements, Column::choose_number) {
  boost::unordered_flat_map<std::string_view, size_t> counts;
  for (size_t at = 0; at < column_.size(); ++at) {
    if (column_[at].chosen()) ++counts[column_[at].found.value.unit()];
  }
  // A stated unit wins over any number of bare numbers, whose scale nobody knows.
  const auto commonest = std::ranges::max_element(
      counts, {}, [](const auto& entry) { return std::tuple(!entry.first.empty(), entry.second, entry.first); });
  if (commonest != counts.end()) unit_ = commonest->first;
  find_wholes(view);
}

void Measure::find_wholes(const View& view) {
  const Links& parts = view.links(Relation::kAggregates);
  constexpr size_t kUnknown = kNoWhole - 1;
  std::vector<size_t> nearest(view.capacity(), kUnknown);  // At or above each element.
  for (size_t position = 0; position < column_.size(); ++position) {
    if (at(position)) nearest[selection_.elements[position]] = position;
  }
  const auto whole_of = [&](ElementId part) {
    const std::span<const Link> links = parts.to(part);
    return links.empty() ? kNoElement : links[0].from;
  };
  wholes_.assign(column_.size(), kNoWhole);
  std::vector<ElementId> path;
  for (size_t position = 0; position < column_.size(); ++position) {
    if (!at(position)) continue;
    ElementId above = whole_of(selection_.elements[position]);
    for (path.clear(); above != kNoElement && nearest[above] == kUnknown; above = whole_of(above)) {
      nearest[path.emplace_back(above)] = kNoWhole;  // Also ends a cycle.
    }
    const size_t whole = above != kNoElement ? nearest[above] : kNoWhole;
    for (const ElementId between : path) nearest[between] = whole;
    // In a cycle each is part of the other, and one of them has to count.
    if (whole != position && !view[selection_.elements[position]].flaws.has(Flaw::kCycle)) wholes_[position] = whole;
  }
}

std::optional<double> Measure::at(size_t position) const {
  const Column::Cell& cell = column_[position];
  return cell.chosen() && cell.found.value.unit() == unit_ ? cell.found.value.number() : std::nullopt;
}

Statistics Measure::over(std::span<const size_t> members) const {
  Statistics result;
  Sum once;
  Sum all;
  for (const size_t position : members) {
    const std::optional<double> number = at(position);
    if (!number) continue;
    ++result.with_value;
    result.min = std::min(result.min.value_or(*number), *number);
    result.max = std::max(result.max.value_or(*number), *number);
    all.add(*number);
    size_t whole = wholes_[position];
    for (int depth = 0; whole != kNoWhole && !std::ranges::binary_search(members, whole); ++depth) {
      whole = depth < limits::kNesting ? wholes_[whole] : kNoWhole;
    }
    if (whole == kNoWhole) once.add(*number);
    if (whole != kNoWhole) ++result.parts_left_out;
  }
  if (result.with_value == 0) return result;
  result.sum = once.value();
  result.sum_with_parts = all.value();
  result.mean = round_stored(all.value() / static_cast<double>(result.with_value));
  return result;
}

Statistics Measure::overall() const {
  std::vector<size_t> all(column_.size());
  std::iota(all.begin(), all.end(), 0);
  return over(all);
}

void Measure::report(Answer& answer) const {
  column_.report(selection_, answer);
  const std::string name = in_quotes(column_.field().spelling());
  Tally texts;
  Tally units;
  for (size_t position = 0; position < column_.size(); ++position) {
    const Column::Cell& cell = column_[position];
    if (cell.state == Column::State::kPassedOver) texts.add(in_quotes(plain_text(cell.found.value.datum())));
    if (cell.chosen() && !at(position))
      units.add(cell.found.value.unit().empty() ? "no unit" : cell.found.value.unit());
  }
  if (!texts.empty()) {
    answer.note("{} is not a number on {}, which were left out: {}.", name, counted(texts.total(), "element"),
                texts.text(3));
  }
  if (!units.empty()) {
    answer.note("{} is not in {} on {}, which were left out: {}.", name, unit_, counted(units.total(), "element"),
                units.text(3));
  }
  const Statistics total = overall();
  if (total.with_value > 0 && unit_.empty())
    answer.note("{} is stored with no unit, so it is not converted to SI.", name);
  if (total.parts_left_out > 0) {
    answer.note(
        "{} of these are parts of a whole that has {} too. A sum that holds the whole leaves its parts out; "
        "with them the total would be {}.",
        total.parts_left_out, name, total.sum_with_parts);
  }
}

}  // namespace bimq
