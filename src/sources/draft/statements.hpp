#pragma once

#include <functional>
#include <unordered_map>
#include <variant>

#include "model/model.hpp"

// A drafted model's records as statements. Their attributes have IFC's names, by which a policy knows them.
namespace bimq {

// Without its text.
Statement describe(const Element& element, const PropertySet& attributes);

// The records that are no element's.
class RecordIndex {
 public:
  explicit RecordIndex(const Model& model);

  // Without its text.
  [[nodiscard]] std::optional<Statement> find(uint64_t ref) const;

 private:
  struct Material {
    const MaterialPart* part;
  };

  void add(PropertySets sets);

  const schema::Schema& schema_;
  std::unordered_map<uint64_t, std::variant<const Property*, const PropertySet*, const MaterialPart*, Material,
                                            const Classification*, const Link*>>
      records_;
};

// Gives the statement the text that `quote` has for it. A record may hold anything, nested in any way, so under a
// censor the text is made anew, from the attributes that are left.
void write_text(Statement& statement, const Censor* censor, const std::function<std::string()>& quote);

}  // namespace bimq
