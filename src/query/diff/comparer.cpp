#include "query/diff/comparer.hpp"

#include "query/diff/build_ups.hpp"
#include "query/diff/stored_values.hpp"
#include "query/fields/stored.hpp"

namespace bimq::diff {

bool Comparer::stores_alike(Pair pair) {
  const auto alike = [&](Pair owners) {
    const auto sets = [](const View& view, ElementId owner) {
      return owner != kNoElement ? view.property_sets(owner) : PropertySets();
    };
    return are_alike(sets(terms_.revisions.before, owners.before), sets(terms_.revisions.after, owners.after),
                     terms_.tolerance);
  };
  const Pair types{terms_.revisions.before[pair.before].type, terms_.revisions.after[pair.after].type};
  const auto [known, added] = alike_types_.try_emplace({types.before, types.after});
  if (added) known->second = alike(types);
  return known->second && alike(pair);
}

Changes Comparer::changes(Pair pair) {
  const auto& [before, after] = terms_.revisions;
  const bool with_shapes = !terms_.shapes.before.empty();
  Changes found;
  terms_.identity.compare(pair, found);
  if (!stores_alike(pair)) {
    Both<std::vector<Found>> values;
    all_stored(before, pair.before, values.before);
    all_stored(after, pair.after, values.after);
    compare_values(std::move(values), terms_.tolerance, {}, found);
  }
  if (terms_.shows_materials) {
    const MaterialParts from = before.materials(pair.before);
    const MaterialParts to = after.materials(pair.after);
    const auto [known, added] = build_ups_.try_emplace({{{from.data(), from.size()}, {to.data(), to.size()}}});
    if (added) known->second = compare_materials(terms_.revisions, pair, terms_.tolerance, with_shapes);
    found.insert(found.end(), known->second.begin(), known->second.end());
  }
  if (with_shapes)
    compare_shapes(terms_.shapes.before[pair.before], terms_.shapes.after[pair.after], terms_.shape_tolerance, found);
  return found;
}

}  // namespace bimq::diff
