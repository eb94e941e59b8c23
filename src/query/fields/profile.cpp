#include "query/fields/profile.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "query/fields/stored.hpp"

namespace bimq {
namespace {

constexpr size_t kMostSamples = 4;
constexpr size_t kSampleBytes = 80;

}  // namespace

void Samples::add(const Value& value) {
  if (more_ || std::ranges::count(values_, value) > 0) return;
  more_ = values_.size() == kMostSamples;
  if (!more_) values_.push_back(value);
}

void Samples::add(const Samples& later) {
  for (const Value& value : later.values_) add(value);
  more_ = more_ || later.more_;
}

Datum Samples::list() const {
  Datum list = Datum::list();
  for (const Value& value : values_) {
    Datum sample = value.datum();
    const std::string text = plain_text(sample);
    list.push(text.size() > kSampleBytes ? Datum(std::string(utf8_prefix(text, kSampleBytes)) + "...")
                                         : std::move(sample));
  }
  if (more_) list.push("...");
  return list;
}

void FieldProfile::add(ElementId element, const Found& found) {
  FieldProfile one{.first = found, .first_element = element, .last_element = element};
  const bool has_value = !found.unfilled && !found.redacted();
  if (element != last_element) {
    if (has_value) ++one.filled;
    if (found.unfilled) ++one.unfilled;
    if (found.redacted()) ++one.redacted;
    if (found.origin == Found::Origin::kType) ++one.from_type;
  }
  if (has_value) one.min = one.max = found.value.number();
  add(one);
  if (has_value) samples.add(found.value);
}

void FieldProfile::add(const FieldProfile& later) {
  if (first_element == kNoElement || (filled == 0 && later.filled > 0)) {
    first = later.first;
    first_element = later.first_element;
  }
  mixed_units =
      mixed_units || later.mixed_units || (later.filled > 0 && later.first.value.unit() != first.value.unit());
  last_element = later.last_element;
  filled += later.filled;
  unfilled += later.unfilled;
  redacted += later.redacted;
  from_type += later.from_type;
  if (later.min) min = std::min(min.value_or(*later.min), *later.min);
  max = std::max(max, later.max);
  samples.add(later.samples);
}

std::vector<FieldProfile> profile_stored(const View& view, std::span<const ElementId> elements) {
  using Profiles = boost::unordered_flat_map<std::pair<const char*, const char*>, FieldProfile>;
  view.load_properties(elements);
  const auto pieces = parallel_collect<Profiles>(elements.size(), 2048, [&](size_t begin, size_t end, auto& out) {
    Profiles& profiles = out.emplace_back();
    std::vector<Found> values;
    for (const ElementId element : elements.subspan(begin, end - begin)) {
      values.clear();
      all_stored(view, element, values);
      for (const Found& found : values) profiles[{found.set.data(), found.name.data()}].add(element, found);
    }
  });
  Profiles merged;
  for (const Profiles& piece : pieces) {
    for (const auto& [names, profile] : piece) merged[names].add(profile);
  }
  std::vector<FieldProfile> all;
  for (auto& [names, profile] : merged) all.push_back(std::move(profile));
  std::ranges::sort(all, {},
                    [](const FieldProfile& profile) { return std::pair(profile.first.set, profile.first.name); });
  return all;
}

}  // namespace bimq
