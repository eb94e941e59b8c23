#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "query/answer.hpp"
#include "query/fields/field.hpp"

namespace bimq::lua {

// Reads fields one element at a time, as a script asks, with the speed and the notes of reading them all at once.
class FieldReader {
 public:
  explicit FieldReader(const View& view) : view_(view) {}

  // The script has these in hand, and may go on to loop over them.
  void expect(std::span<const ElementId> elements);
  // To be called before an element's properties are read.
  void load();

  // The filled values, best first; just one unless the field is a list, such as `material`. Valid until the next call.
  std::span<const Found> find(ElementId element, std::string_view spelling);

  // Notes absent values, near names, placeholders, disagreements and flaws among what was read.
  void report(Answer& answer) const;

 private:
  struct Use {
    Field field;
    boost::unordered_flat_set<ElementId> elements;
  };

  const View& view_;
  std::map<std::string, Use, std::less<>> uses_;
  std::vector<ElementId> expected_;
  boost::unordered_flat_set<ElementId> ever_expected_;
  size_t loads_ = 0;
  std::vector<Found> found_;
};

}  // namespace bimq::lua
