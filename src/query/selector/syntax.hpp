#pragma once

#include <string>
#include <string_view>
#include <vector>

// IfcOpenShell's selector syntax: IfcWall, IfcSlab, material=concrete + IfcDoor, /Pset_.*Common/.FireRating != NULL
namespace bimq::selector {

struct Word {
  enum class Form : uint8_t { kBare, kQuoted, kRegex };

  std::string text;
  Form form = Form::kBare;

  [[nodiscard]] bool is(std::string_view bare) const { return form == Form::kBare && text == bare; }
};

struct Facet {
  std::vector<Word> keys;  // What stands between the dots. With no operator, a class or GlobalId.
  bool is_query = false;   // It started with "query:".
  bool negated = false;
  std::string op;  // "=", "*=", ">", ">=", "<", "<=" or empty.
  Word value;
};

// Facets apply in turn.
using Chain = std::vector<Facet>;

// The chains are united. Throws a usage error that points at the place.
std::vector<Chain> parse(std::string_view text);

}  // namespace bimq::selector
