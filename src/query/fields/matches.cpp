// Parts a field with a wildcard into the fields that it matches.
#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <map>
#include <mutex>
#include <numeric>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "query/fields/field.hpp"
#include "query/fields/stored.hpp"

namespace bimq {
namespace {

bool has_flawed_set(const View& view, ElementId element) {
  bool flawed = false;
  for_each_set(view, element, [&](const PropertySet& set, Found::Origin) { flawed = flawed || set.flaws.any(); });
  return flawed;
}

// The number of each value's field. "Net Volume" and "NetVolume" are one.
std::vector<uint32_t> number_names(std::span<const Found> values) {
  std::map<std::string, uint32_t> by_key;
  boost::unordered_flat_map<const char*, uint32_t> by_address;
  std::vector<uint32_t> numbers;
  numbers.reserve(values.size());
  for (const Found& found : values) {
    const auto [known, added] = by_address.try_emplace(found.name.data());
    if (added) known->second = by_key.try_emplace(name_key(found.name), by_key.size()).first->second;
    numbers.push_back(known->second);
  }
  return numbers;
}

}  // namespace

std::shared_ptr<const Field::Matches> Field::read_matches(std::span<const ElementId> elements) const {
  load(elements);
  const auto& layouts = view_->derived<Layouts>();
  const auto matches = std::make_shared<Matches>();
  matches->starts.resize(view_->capacity() + 1);
  matches->flawed.resize(view_->capacity());
  std::mutex mutex;
  matches->values = parallel_collect<Found>(elements.size(), 2048, [&](size_t begin, size_t end, auto& out) {
    boost::unordered_flat_set<uint64_t> lacking;
    for (const ElementId element : elements.subspan(begin, end - begin)) {
      const uint64_t layout = layouts.of(*view_, element);
      if (lacking.contains(layout)) continue;
      const size_t before = out.size();
      find_stored_values(element, out);
      matches->starts[element + 1] = out.size() - before;
      if (out.size() == before) lacking.insert(layout);
      if (!has_flawed_set(*view_, element)) continue;
      const std::scoped_lock lock(mutex);
      matches->flawed[element] = true;
    }
  });
  std::partial_sum(matches->starts.begin(), matches->starts.end(), matches->starts.begin());
  matches->names = number_names(matches->values);
  return matches;
}

std::vector<Field> Field::numeric_matches(std::span<const ElementId> elements) const {
  const std::shared_ptr<const Matches> matches = read_matches(elements);
  boost::unordered_flat_map<uint32_t, std::string_view> first_spellings;
  for (size_t at = 0; at < matches->values.size(); ++at) {
    const Found& found = matches->values[at];
    if (found.unfilled || !found.value.number()) continue;
    std::string_view& first = first_spellings.try_emplace(matches->names[at], found.name).first->second;
    first = std::min(first, found.name);
  }

  const std::string set = spelling_.substr(0, spelling_.rfind('.') + 1);
  std::vector<Field> fields;
  for (const auto& [number, name] : first_spellings) {
    Field& field = fields.emplace_back(*this);
    // The name of a complex property's member has a dot of its own.
    field.spelling_ = name.starts_with(set) ? std::string(name) : set + std::string(name);
    field.matches_ = matches;
    field.match_ = number;
  }
  std::ranges::sort(fields, {}, [](const Field& field) { return std::tie(field.spelling_, field.match_); });
  return fields;
}

}  // namespace bimq
