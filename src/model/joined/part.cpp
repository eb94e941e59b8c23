#include "model/joined/part.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/lazy.hpp"
#include "base/limits.hpp"
#include "base/sha256.hpp"

namespace bimq::joining {
namespace {

static_assert(limits::kJoinedFiles <= uint64_t{1} << (63 - kOwnRefBits), "a script holds a ref as a signed number");

std::vector<ElementId> listed_in(const Model& model) {
  std::vector<ElementId> listed;
  for (ElementId element = 0; element < model.elements().size(); ++element) {
    if (model.elements()[element].listed) listed.push_back(element);
  }
  return listed;
}

std::string hash_of_elements(const Model& model) {
  std::string text;
  for (const Element& one : model.elements()) {
    if (one.listed) text += fmt::format("{} {} {} {}\n", one.id, one.ifc_class->name, one.name, one.line);
  }
  return sha256(text);
}

std::string hash_of_values(const Model& model) {
  const std::vector<ElementId> listed = listed_in(model);
  model.load_properties(listed);
  std::string hashes;
  for (const ElementId element : listed) {
    std::string text;
    for (const PropertySet* set : model.property_sets(element)) {
      for (const Property& one : set->properties) text.append(one.name->text).append(text_with_unit(one.value));
    }
    for (const MaterialPart& part : model.materials(element)) text += part.name;
    hashes += sha256(text);
  }
  return sha256(hashes);
}

// The hashes are worked out only for a tie, as between two revisions.
struct Rank {
  Part part;
  std::pair<size_t, size_t> rooms_and_elements;
  Lazy<std::string> elements;
  Lazy<std::string> values;

  [[nodiscard]] bool precedes(const Rank& other) const {
    if (rooms_and_elements != other.rooms_and_elements) return rooms_and_elements > other.rooms_and_elements;
    for (const auto& [kept, hash] : {std::pair(&Rank::elements, &hash_of_elements), {&Rank::values, &hash_of_values}}) {
      const auto hash_of = [cache = kept, work_out = hash](const Rank& rank) {
        return (rank.*cache).get([&] { return work_out(*rank.part.model); });
      };
      if (hash_of(*this) != hash_of(other)) return hash_of(*this) < hash_of(other);
    }
    return part.name < other.part.name;
  }
};

}  // namespace

uint64_t joined_ref(uint32_t part, uint64_t ref) {
  if (own_ref(ref) != ref) {
    throw Error(ErrorKind::kInput, fmt::format("#{} is too high a number for a file that is joined with others", ref));
  }
  return (uint64_t{part} << kOwnRefBits) | ref;
}

void put_in_order(std::vector<Part>& parts) {
  std::vector<std::unique_ptr<Rank>> ranks;
  for (Part& part : parts) {
    Rank& rank = *ranks.emplace_back(std::make_unique<Rank>());
    rank.part = std::move(part);
    for (const Element& element : rank.part.model->elements()) {
      if (!element.listed) continue;
      if (element.ifc_class->is("IfcSpace")) ++rank.rooms_and_elements.first;
      ++rank.rooms_and_elements.second;
    }
  }
  std::ranges::sort(ranks, [](const auto& a, const auto& b) { return a->precedes(*b); });
  for (size_t at = 0; at < parts.size(); ++at) parts[at] = std::move(ranks[at]->part);
}

}  // namespace bimq::joining
