#include "query/ids/subclasses.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "query/ids/vocabulary.hpp"
#include "query/tally.hpp"

namespace bimq::ids {
namespace {

// For View::derived.
struct ClassCounts {
  explicit ClassCounts(const View& view) {
    for (const ElementId element : view.elements()) ++counts[view[element].ifc_class];
  }

  std::map<const schema::Class*, size_t> counts;
};

}  // namespace

void note_subclasses(const View& view, const Specification& specification, size_t number, Answer& answer) {
  const Facet* entity = specification.entity();
  if (entity == nullptr) return;
  const std::vector<const schema::Class*> named = classes_named(entity->name);
  Tally passed_over;
  for (const auto& entry : view.derived<ClassCounts>().counts) {
    const schema::Class& own = *entry.first;
    if (std::ranges::any_of(named, [&](const schema::Class* above) { return own.is_a(above->term); }) &&
        !entity->name.accepts(in_capitals(own.name))) {
      passed_over.add(own.name, entry.second);
    }
  }
  if (passed_over.empty()) return;
  answer.note("Specification {} does not cover {} of a subclass, which IDS takes only if it is named too: {}.", number,
              counted(passed_over.total(), "element"), passed_over.text(4));
}

}  // namespace bimq::ids
