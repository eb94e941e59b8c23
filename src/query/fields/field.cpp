#include "query/fields/field.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "query/fields/stored.hpp"
#include "query/pattern.hpp"
#include "schema/standard_sets.hpp"

namespace bimq {
namespace {

constexpr size_t kLongestSpelling = 1000;

void find_source_file(const View& view, ElementId element, std::vector<Found>& out) {
  const Element& record = view[element];
  out.push_back({.value = Value::of_text(view.origin_of(record.ref).file->name), .place = record.place()});
}

// Not among built_ins(): only a model of several files has it.
constexpr BuiltIn kSourceFile{.name = "source_file", .find = find_source_file};

int set_rank(const Found& found) {
  if (schema::is_standard_set(found.set)) return 0;
  return found.set_kind == PropertySet::Kind::kProperties ? 2 : 1;
}

bool more_trustworthy(const Found& a, const Found& b) {
  if (a.unfilled != b.unfilled) return b.unfilled;
  return std::tuple(set_rank(a), a.origin, a.set, a.name) < std::tuple(set_rank(b), b.origin, b.set, b.name);
}

}  // namespace

// An expression is slow next to a look-up, and a model has few names, so each thread remembers its verdicts.
class Field::Expressions {
 public:
  Expressions(const NamePart& set, const NamePart& name) : set_(set), name_(name) {}

  void find(const View& view, ElementId element, std::vector<Found>& out) const {
    memories_.lend([&](Memory& memory) {
      const auto wanted = [&](const PropertySet& set, const Property& property) {
        return set.kind != PropertySet::Kind::kAttributes && set_.matches(*set.name, memory.sets) &&
               name_.matches(*property.name, memory.names) && !property.redacted();
      };
      find_stored(view, element, wanted, out);
    });
  }

 private:
  using Verdicts = boost::unordered_flat_map<const Name*, bool>;
  struct Memory {
    Verdicts sets;
    Verdicts names;
  };

  struct Matcher {
    explicit Matcher(const NamePart& part) : key(name_key(part.text)) {
      if (part.is_expression) pattern.emplace(fmt::format("^(?:{})", part.text));
    }
    bool matches(const Name& name, Verdicts& known) const {
      const auto [entry, added] = known.try_emplace(&name);
      if (added) entry->second = pattern ? pattern->found_in(name.text) : matches_wildcards(key, name.key);
      return entry->second;
    }

    std::string key;
    std::optional<Pattern> pattern;
  };

  Matcher set_;
  Matcher name_;
  Pool<Memory> memories_;
};

// A wildcard is slow next to a look-up too. Each thread remembers which names some reading could match.
class Field::Wildcards : public Pool<boost::unordered_flat_map<const Name*, bool>> {};

Field::Field(const View& view, const NamePart& set, const NamePart& name)
    : view_(&view), expressions_(std::make_shared<Expressions>(set, name)) {
  const auto written = [](const NamePart& part) {
    return part.is_expression ? fmt::format("/{}/", part.text) : part.text;
  };
  spelling_ = fmt::format("{}.{}", written(set), written(name));
  view.require_field(fmt::format("{}.{}", set.is_expression ? "*" : set.text, name.is_expression ? "*" : name.text),
                     false);
}

Field::Field(const View& view, std::string_view spelling, std::string_view set)
    : view_(&view), spelling_(set.empty() ? std::string(spelling) : fmt::format("{}.{}", set, spelling)) {
  if (spelling_.size() > kLongestSpelling)
    throw usage_error("the field name {} is past the limit of {} bytes", in_quotes(spelling_), kLongestSpelling);
  const std::string key = name_key(spelling);
  if (key.empty()) throw usage_error("{} is not a field's name", in_quotes(spelling));
  if (set.empty()) built_in_ = view.has_several_files() && key == "sourcefile" ? &kSourceFile : find_built_in(key);
  view.require_field(built_in_ != nullptr ? built_in_->name : spelling_,
                     built_in_ != nullptr && !built_in_->computed());
  if (built_in_ != nullptr) return;

  add_reading(name_key(set), key);
  for (size_t dot = key.find('.', 1); dot != std::string::npos; dot = key.find('.', dot + 1)) {
    if (set.empty() || matches_wildcards(name_key(set), key.substr(0, dot))) {
      add_reading(key.substr(0, dot), key.substr(dot + 1));
    }
  }
}

void Field::add_reading(std::string set, std::string name) {
  const uint64_t hash = name.find('*') == std::string::npos ? hash_ignoring_case(name) : 0;
  if (hash == 0 && !wildcards_) wildcards_ = std::make_shared<Wildcards>();
  readings_.push_back({.set = std::move(set), .name = std::move(name), .name_hash = hash});
}

void Field::load(std::span<const ElementId> elements) const {
  if (built_in_ == nullptr && !matches_) view_->load_properties(elements);
  if (built_in_ != nullptr && built_in_->load != nullptr) built_in_->load(*view_, elements);
}

bool Field::names(const PropertySet& set, const Property& property) const {
  return std::ranges::any_of(readings_, [&](const Reading& reading) {
    if (reading.name_hash != 0 && reading.name_hash != property.name->key_hash) return false;
    return matches_wildcards(reading.name, property.name->key) &&
           (reading.set.empty() || matches_wildcards(reading.set, set.name->key));
  });
}

void Field::find_stored_values(ElementId element, std::vector<Found>& out) const {
  const auto wanted = [this](const PropertySet& set, const Property& property) {
    return names(set, property) && !property.redacted();
  };
  if (matches_) {
    for (size_t at = matches_->starts[element]; at < matches_->starts[element + 1]; ++at) {
      if (matches_->names[at] == match_) out.push_back(matches_->values[at]);
    }
  } else if (expressions_) {
    expressions_->find(*view_, element, out);
  } else if (wildcards_) {
    wildcards_->lend([&](auto& verdicts) {
      const auto wanted_by_verdict = [&](const PropertySet& set, const Property& property) {
        const auto [verdict, added] = verdicts.try_emplace(property.name);
        if (added) {
          verdict->second = std::ranges::any_of(
              readings_, [&](const Reading& reading) { return matches_wildcards(reading.name, property.name->key); });
        }
        return verdict->second && wanted(set, property);
      };
      find_stored(*view_, element, wanted_by_verdict, out);
    });
  } else {
    find_stored(*view_, element, wanted, out);
  }
}

void Field::find(ElementId element, std::vector<Found>& out, FlawTally& flaws) const {
  out.clear();
  if (built_in_ != nullptr) {
    built_in_->find(*view_, element, out);
    for (Found& found : out) {
      if (found.name.empty()) found.name = built_in_->name;
    }
  } else {
    find_stored_values(element, out);
    if (!matches_ || matches_->flawed[element]) add_set_flaws(*view_, element, flaws);
    if (out.size() > 1) std::ranges::stable_sort(out, more_trustworthy);
  }
  for (const Found& found : out) flaws.add(found.flaws, found.place);
}

}  // namespace bimq
