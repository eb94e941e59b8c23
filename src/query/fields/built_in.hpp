#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "policy/view.hpp"
#include "query/fields/found.hpp"

namespace bimq {

// A field that every model has, whatever its property sets are called.
struct BuiltIn {
  std::string_view name;
  // Appends nothing for an element without a value.
  void (*find)(const View& view, ElementId element, std::vector<Found>& out);
  bool many = false;  // Several values on one element are a list, and not rivals.
  std::string_view also_called;

  // Reads in bulk what `find` will need. May be null.
  void (*load)(const View& view, std::span<const ElementId> elements) = nullptr;
  bool costly = false;  // Worked out only when it is named.

  [[nodiscard]] bool computed() const { return name.find('.') != std::string_view::npos; }
  // As a policy's patterns see it.
  [[nodiscard]] std::string_view set() const {
    return name.find('.') != std::string_view::npos ? name.substr(0, name.find('.')) : kAttributesSet;
  }
  [[nodiscard]] std::string_view own_name() const { return name.substr(name.find('.') + 1); }
};

std::span<const BuiltIn> built_ins();

// By name_key(). Null if there is none.
const BuiltIn* find_built_in(std::string_view key);

}  // namespace bimq
