#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "query/sql/context.hpp"

namespace bimq::sqlite {

// SQLite asks for one element at a time, but a model is read far faster in bulk. Once a statement has asked for more
// than a few elements, it is taken to want the rest of each one's class, however it is written.
class ReadAhead {
 public:
  using Load = std::function<void(std::span<const ElementId>)>;

  ReadAhead(Context& context, Load load) : context_(context), load_(std::move(load)) {}

  void need(std::span<const ElementId> elements) {
    context_.budget.off_the_clock([&] { load_(elements); });
  }

  void need(ElementId element) {
    const schema::Class* wanted = context_.view[element].ifc_class;
    if (element == last_ || std::ranges::find(classes_, wanted) != classes_.end()) return;
    last_ = element;
    if (++singles_ <= kSingles) {
      need({&element, 1});
      return;
    }
    std::vector<ElementId> members;
    std::ranges::copy_if(context_.view.elements(), std::back_inserter(members),
                         [&](ElementId other) { return context_.view[other].ifc_class == wanted; });
    need(members);
    classes_.push_back(wanted);
  }

 private:
  static constexpr size_t kSingles = 16;

  Context& context_;
  Load load_;
  std::vector<const schema::Class*> classes_;
  ElementId last_ = kNoElement;
  size_t singles_ = 0;
};

}  // namespace bimq::sqlite
