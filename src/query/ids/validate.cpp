// What is well-formed IDS, but at odds with IFC or with itself.
#include <algorithm>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "query/ids/moment.hpp"
#include "query/ids/rules.hpp"
#include "query/ids/vocabulary.hpp"

namespace bimq::ids {
namespace {

using schema::Schema;

bool can_be(Content content, std::string_view choice) {
  if (content == Content::kInteger) return parse_integer(trim(choice)).has_value();
  if (content == Content::kReal) return parse_real(trim(choice)).has_value();
  return content == Content::kText || choice == "true" || choice == "false" || choice == "1" || choice == "0";
}

// Why no value of that type can meet the restriction; empty if one can.
std::string conflict(const Restriction& value, std::string_view type, Content content) {
  if (content == Content::kList || content == Content::kObject) {
    return fmt::format("a value cannot be asked of {}{}", content == Content::kList ? "a list of " : "an ", type);
  }
  if (content != Content::kText && !value.patterns.empty()) return fmt::format("a pattern cannot match an {}", type);
  for (const std::string& choice : value.choices) {
    if (can_be(content, choice) || (is_logical(type) && equals_ignoring_case(choice, "unknown"))) continue;
    return fmt::format("{} is no {}{}", in_quotes(choice), type,
                       content == Content::kBoolean ? ": write true or false" : "");
  }
  const bool is_number = content == Content::kInteger || content == Content::kReal;
  for (const Restriction::Limit& limit : value.limits) {
    const bool on_text = limit.on == Restriction::Limit::On::kLength || is_moment(value.base);
    if (on_text ? content != Content::kText : !is_number) {
      return fmt::format("an {} has no {} to hold to {}", type, on_text ? "text" : "number", limit.written);
    }
  }
  return {};
}

class Validator {
 public:
  Validator(const Specification& specification, const std::string& file) : specification_(specification), file_(file) {}

  void run() {
    if (specification_.cardinality == Cardinality::kProhibited && !specification_.requirements.empty()) {
      fail(specification_.requirements[0].line, "a specification that prohibits its elements can have no requirements");
    }
    if (const Facet* entity = specification_.entity()) classes_ = classes_named(entity->name);
    for (const Facet& facet : specification_.applicability) check(facet);
    for (const Facet& facet : specification_.requirements) {
      check(facet);
      if (facet.kind == Facet::Kind::kEntity) check_overlap(facet);
    }
  }

 private:
  [[noreturn]] void fail(uint64_t line, const std::string& cause, const std::vector<std::string>& near = {}) const {
    throw Error(ErrorKind::kInput, cause, place_of(file_, line), near);
  }

  void check(const Facet& facet) const {
    if (facet.kind == Facet::Kind::kEntity || facet.kind == Facet::Kind::kPartOf) check_classes(facet.name);
    if (facet.kind == Facet::Kind::kAttribute) check_attribute(facet);
    if (facet.data_type.empty()) return;
    const std::optional<Content> content = content_of(facet.data_type);
    if (!content || content == Content::kObject || !facet.data_type.starts_with("IFC") ||
        facet.data_type != in_capitals(facet.data_type)) {
      fail(facet.line,
           fmt::format("the dataType {} is no type of IFC in capitals, such as IFCLABEL", in_quotes(facet.data_type)));
    }
    const std::string cause = facet.value ? conflict(*facet.value, facet.data_type, *content) : "";
    if (!cause.empty()) fail(facet.value ? facet.value->line : facet.line, cause);
  }

  void check_classes(const Restriction& name) const {
    const Schema& schema = Schema::of(schema::Version::kIfc4);
    for (const std::string& choice : name.choices) {
      if (choice == in_capitals(choice) && schema.find_class_in_any_release(schema::Term(choice)) != nullptr) continue;
      std::vector<std::string> known;
      for (const schema::Class& one : schema.classes()) known.push_back(in_capitals(one.name));
      fail(name.line, fmt::format("{} is no class of IFC in capitals", in_quotes(choice)),
           nearest(in_capitals(choice), known));
    }
    if (classes_named(name).empty()) fail(name.line, "no class of IFC, in capitals, is " + name.described());
  }

  void check_overlap(const Facet& required) const {
    const auto stands_for = [](const schema::Class* later, const schema::Class* older) {
      const schema::Class* written = class_in_ifc2x3(*later);
      return (written != nullptr && written->is(older->term)) ||
             (Schema::of(schema::Version::kIfc2x3).find_class(later->term) == nullptr && later->is_a(older->term));
    };
    const std::vector<const schema::Class*> wanted = classes_named(required.name);
    const auto fits = [&](const schema::Class* applicable) {
      // In IFC2X3 one element goes by its own class and by the later one that its type implies.
      return std::ranges::any_of(wanted, [&](const schema::Class* one) {
        return one->is(applicable->term) || stands_for(one, applicable) || stands_for(applicable, one);
      });
    };
    if (!classes_.empty() && std::ranges::none_of(classes_, fits)) {
      fail(required.line, "the required class is none of the applicable ones; a subclass does not count as its class");
    }
  }

  void check_attribute(const Facet& facet) const {
    std::string cause = fmt::format("no applicable class has a direct attribute {}", facet.name.described());
    for (const schema::Class* ifc_class : classes_.empty() ? classes_named({}) : classes_) {
      for (const schema::Attribute* attribute : attributes_named(*ifc_class, facet.name)) {
        if (!facet.value) return;
        const Content content =
            attribute->list_depth > 0 ? Content::kList : content_of(attribute->type).value_or(Content::kText);
        cause = conflict(*facet.value, attribute->type, content);
        if (cause.empty()) return;
      }
    }
    fail(facet.line, cause);
  }

  const Specification& specification_;
  const std::string& file_;
  std::vector<const schema::Class*> classes_;  // Empty if the applicability names none.
};

}  // namespace

void validate(const Specification& specification, const std::string& file) { Validator(specification, file).run(); }

}  // namespace bimq::ids
