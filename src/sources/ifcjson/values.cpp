// The half of the Transcriber that writes an attribute's value.
#include <fmt/core.h>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "sources/ifcjson/transcriber.hpp"

namespace bimq::ifcjson {
namespace {

using json::Node;
using Kind = Expected::Kind;

// The Java converter's names for the parts of an IfcCompoundPlaneAngleMeasure.
constexpr std::array<std::string_view, 4> kAngleParts = {"degrees", "minutes", "seconds", "microSeconds"};

constexpr bool needs_escape(char c) { return c == '\'' || c == '\\' || static_cast<unsigned char>(c) < ' '; }

bool is_enumerator(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_word); }

// 3.0 is as whole a number as 3 in JSON, but not in STEP.
std::string_view as_step_number(std::string_view number, Kind kind) {
  return kind == Kind::kInteger && number.ends_with(".0") ? number.substr(0, number.size() - 2) : number;
}

}  // namespace

void Transcriber::value(const Node& node, const Expected& expected) {
  if (node.is_object()) return object(node, expected);
  if (!node.is_array()) return scalar(*node.whole(), expected);
  text_ += '(';
  node.for_each([&](std::string_view, const Node& item) {
    value(item, expected);
    text_ += ',';
  });
  if (text_.back() == ',') text_.pop_back();
  text_ += ')';
}

void Transcriber::scalar(const json::Value& scalar, const Expected& expected) {
  const std::string_view text = scalar.text();
  if (scalar.number()) {
    text_ += as_step_number(scalar.written(), expected.kind);
  } else if ((expected.kind == Kind::kInteger || expected.kind == Kind::kReal) && parse_real(text)) {
    text_ += as_step_number(text, expected.kind);
  } else if (const std::optional<bool> flag = scalar.boolean()) {
    text_ += *flag ? ".T." : ".F.";
  } else if (scalar.is_null()) {
    text_ += '$';
  } else if (expected.allows_entity()) {
    append_reference(text_, writer_.ref_of(text));
  } else if ((expected.kind == Kind::kEnumeration || expected.kind == Kind::kLogical) && is_enumerator(text)) {
    text_.append(".").append(text).append(".");
  } else {
    string(text);
  }
}

void Transcriber::string(std::string_view text) {
  text_ += '\'';
  for (size_t plain = 0; !text.empty(); text.remove_prefix(plain + 1)) {
    plain = static_cast<size_t>(std::ranges::find_if(text, needs_escape) - text.begin());
    text_ += text.substr(0, plain);
    if (plain == text.size()) break;
    const char c = text[plain];
    text_ += c < ' ' ? fmt::format("\\X\\{:02X}", static_cast<int>(c)) : std::string(2, c);
  }
  text_ += '\'';
}

void Transcriber::object(const Node& node, const Expected& expected) {
  if (node.whole() != nullptr) {
    if (const json::Value& id = (*node.whole())["ref"]; id.is_string()) {
      return append_reference(text_, writer_.ref_of(id.text()));
    }
  }
  const Layout* layout = layout_of(node);
  if (layout != nullptr && layout->ifc_class == nullptr) {
    // STEP names a value's type only where there is a choice.
    if (expected.is_choice()) text_.append(layout->keyword).append("(");
    content(node, layout->name, layout->content);
    if (expected.is_choice()) text_ += ')';
    return;
  }
  // The Java converter wraps the rows of a table, such as points and triangles, in objects.
  if (!expected.allows_entity() && !expected.is_choice()) return content(node, "a list's item", expected);
  // It also names no class where there can be only one.
  if (layout == nullptr) layout = layouts_.find(expected.ifc_class);
  if (layout == nullptr) node.fail("this object has no type, and the schema allows several in its place");
  const Ref ref = entity(node, *layout, false);
  append_reference(text_, ref);
}

// What an object holds that stands for a value.
void Transcriber::content(const Node& node, std::string_view type, const Expected& expected) {
  const size_t begin = text_.size();
  std::vector<std::string> angle;
  node.for_each([&](std::string_view key, const Node& part) {
    if (key == "type" || key == "globalId") return part.skip();
    if (text_.size() == begin && (key == "value" || part.is_array())) return value(part, expected);
    const auto at = static_cast<size_t>(std::ranges::find(kAngleParts, key) - kAngleParts.begin());
    if (at < kAngleParts.size() && part.whole() != nullptr && part.whole()->number()) {
      angle.resize(std::max({angle.size(), at + 1, size_t{3}}), "0");
      angle[at] = part.whole()->written();
    } else {
      leave_unread(type, key);
      part.skip();
    }
  });
  if (text_.size() > begin) return;
  if (!angle.empty()) {
    text_.append("(").append(join(angle, ",")).append(")");
  } else if (expected.kind == Kind::kLogical) {
    text_ += ".U.";
  } else {
    text_ += expected.kind == Kind::kText ? "''" : "$";  // Both converters leave empty text out.
  }
}

}  // namespace bimq::ifcjson
