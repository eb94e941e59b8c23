#include "query/diff/stored_values.hpp"

#include <algorithm>
#include <array>

namespace bimq::diff {
namespace {

constexpr auto kShownAsBuiltIn =
    std::to_array<std::string_view>({"Name", "LongName", "Description", "Tag", "ObjectType", "PredefinedType"});

using Run = std::span<const Found>;

auto name_in_full(const Found& found) { return std::pair(found.set, found.name); }

bool is_left_out(const Found& found) {
  if (found.redacted() || found.value.kind() == Value::Kind::kNone) return true;
  return found.set_kind == PropertySet::Kind::kAttributes && std::ranges::count(kShownAsBuiltIn, found.name) > 0;
}

// Takes the values of that set and name off the start.
Run take_run(Run& rest, const Found& named) {
  size_t count = 0;
  while (count < rest.size() && name_in_full(rest[count]) == name_in_full(named)) ++count;
  const Run run = rest.first(count);
  rest = rest.subspan(count);
  return run;
}

Stated stated(const std::vector<const Found*>& values, size_t at) {
  if (at >= values.size()) return {};
  const Found& found = *values[at];
  return {.value = found.value.datum(), .unit = found.value.unit(), .place = found.place, .flaws = found.flaws};
}

// Nearly always one value each, but an element may have two sets of one name.
Both<std::vector<const Found*>> unmatched(Run before, Run after, const Tolerance& tolerance) {
  Both<std::vector<const Found*>> left;
  while (!before.empty() || !after.empty()) {
    const bool both = !before.empty() && !after.empty();
    if (both && tolerance.same(before[0].value, after[0].value)) {
      before = before.subspan(1);
      after = after.subspan(1);
    } else if (both ? compare(before[0].value.datum(), after[0].value.datum()) < 0 : after.empty()) {
      left.before.push_back(before.data());
      before = before.subspan(1);
    } else {
      left.after.push_back(after.data());
      after = after.subspan(1);
    }
  }
  return left;
}

}  // namespace

bool are_alike(PropertySets before, PropertySets after, const Tolerance& tolerance) {
  const auto same_property = [&](const Property& a, const Property& b) {
    return a.name->text == b.name->text && tolerance.same(a.value, b.value);
  };
  return std::ranges::equal(before, after, [&](const PropertySet* a, const PropertySet* b) {
    return a->name->text == b->name->text && std::ranges::equal(a->properties, b->properties, same_property);
  });
}

void put_in_order(std::vector<Found>& values) {
  std::erase_if(values, is_left_out);
  std::ranges::sort(values, [](const Found& a, const Found& b) {
    if (const auto order = name_in_full(a) <=> name_in_full(b); order != 0) return order < 0;
    const int order = compare(a.value.datum(), b.value.datum());
    return order != 0 ? order < 0 : std::pair(a.value.unit(), a.place) < std::pair(b.value.unit(), b.place);
  });
  const auto repeats = [](const Found& a, const Found& b) {
    return name_in_full(a) == name_in_full(b) && a.value == b.value;
  };
  values.erase(std::ranges::unique(values, repeats).begin(), values.end());
}

void compare_values(Both<std::vector<Found>> values, const Tolerance& tolerance, std::string_view prefix,
                    Changes& out) {
  put_in_order(values.before);
  put_in_order(values.after);
  Run before = values.before;
  Run after = values.after;
  while (!before.empty() || !after.empty()) {
    const bool old_first = after.empty() || (!before.empty() && name_in_full(before[0]) < name_in_full(after[0]));
    const Found& next = old_first ? before[0] : after[0];
    const auto left = unmatched(take_run(before, next), take_run(after, next), tolerance);
    for (size_t at = 0; at < std::max(left.before.size(), left.after.size()); ++at) {
      out.push_back({.set = std::string(prefix).append(next.set),
                     .name = std::string(next.name),
                     .before = stated(left.before, at),
                     .after = stated(left.after, at)});
    }
  }
}

}  // namespace bimq::diff
