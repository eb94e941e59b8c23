#include "sources/ifc/statements.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "sources/ifc/written_values.hpp"

namespace bimq::ifc {
namespace {

std::string as_step_string(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) quoted.append(c == '\'' || c == '\\' ? 2 : 1, c);
  return quoted + "'";
}

class Rewriter {
 public:
  explicit Rewriter(const Censor& censor) : censor_(censor) {}

  // Nothing if all of it may stay.
  std::optional<std::string> rewrite(const Entity& entity) {
    const schema::Class& ifc_class = entity.ifc_class();
    std::vector<std::string> written;
    for (size_t at = 0; at < entity.statement().size(); ++at) {
      const Parameter value = entity.statement()[at];
      const Treatment treatment =
          censor_.treatment(at < ifc_class.attribute_count() ? ifc_class.attribute(at).name : "");
      if (treatment == Treatment::kShow) {
        written.push_back(without_hidden(value, 0).value_or("$"));
        continue;
      }
      written.push_back(treatment == Treatment::kRedact ? as_step_string(censor_.placeholder) : "$");
      changed_ = changed_ || written.back() != value.raw();
    }
    return changed_ ? std::optional(join(written, ",")) : std::nullopt;
  }

  void insist() { changed_ = true; }

 private:
  std::optional<std::string> without_hidden(const Parameter& value, int depth) {
    if (depth > limits::kNesting) value.fail("its values are nested too deeply");
    if (const std::optional<uint64_t> ref = value.reference(); ref && !censor_.shows(*ref, depth > 0)) {
      changed_ = true;
      return std::nullopt;
    }
    if (value.untyped().kind() != Parameter::Kind::kList) return std::string(value.raw());
    std::vector<std::string> items;
    value.for_each([&](const Parameter& item) {
      if (std::optional<std::string> left = without_hidden(item, depth + 1)) items.push_back(std::move(*left));
    });
    if (items.empty() && depth == 0) {
      changed_ = true;  // A list that was emptied and one that was never there must look alike.
      return std::nullopt;
    }
    const std::string list = fmt::format("({})", join(items, ","));
    return value.type_name().empty() ? list : fmt::format("{}({})", value.type_name(), list);
  }

  const Censor& censor_;
  bool changed_ = false;
};

// Whether the text holds more than the attributes that a censor is asked about: comments, or a complex instance's
// parts.
bool has_extras(std::string_view text, const Entity& entity) {
  const std::string plain = step::unwrap(text);
  const size_t breaks = std::ranges::count_if(text, is_line_break);
  return plain.size() + breaks != text.size() || !entity.statement().parts().empty();
}

void parse(const Decoding& decoding, step::Entry entry, const std::string& text, const schema::Class& ifc_class,
           Entity& entity) {
  entry.length = static_cast<uint32_t>(text.size());
  EntityReader(decoding.document, decoding.document.index())
      .load({.entry = entry, .body = text.data() + entry.head}, entity);
  entity.read_as(ifc_class);
}

Statement read_step(const Decoding& decoding, const step::Entry& entry, const schema::Class& ifc_class,
                    const Censor* censor) {
  const Bytes& file = decoding.document.file();
  std::string text = file.slice(
      entry.offset, censor != nullptr ? entry.length : std::min<uint64_t>(entry.length, limits::kCitedBytes + 1));
  step::Entry shown = entry;
  Entity entity;
  if (censor != nullptr) {
    parse(decoding, entry, text, ifc_class, entity);
    Rewriter rewriter(*censor);
    if (has_extras(text, entity)) rewriter.insist();
    if (const std::optional<std::string> attributes = rewriter.rewrite(entity)) {
      // With the head as it was written, so that a rewritten statement does not stand out.
      std::string keyword(ifc_class.name);
      for (char& c : keyword) c = to_upper(c);
      const std::string head = step::unwrap(text.substr(0, text.find('(')));
      const bool usable = head.find('=') != std::string::npos && entity.statement().parts().empty();
      text = fmt::format("{}({});", usable ? head : fmt::format("#{}={}", entry.id, keyword), *attributes);
      shown.head = 0;
    }
  }
  Statement statement{.place = {entry.id, entry.line},
                      .ifc_class = &ifc_class,
                      .text = step::as_utf8(std::string_view(text).substr(0, limits::kCitedBytes)),
                      .cut_short = text.size() > limits::kCitedBytes};
  if (statement.cut_short) {
    statement.unreadable = fmt::format("#{} is longer than {} bytes", entry.id, limits::kCitedBytes);
    return statement;
  }
  try {
    parse(decoding, shown, text, ifc_class, entity);
    statement.attributes = written_attributes(entity, decoding.document.schema());
  } catch (const Error& error) {
    statement.unreadable = error.what();  // A malformed statement can still be cited.
  }
  return statement;
}

}  // namespace

Statement read_statement(const Decoding& decoding, const step::Entry& entry, const schema::Class& ifc_class,
                         const Censor* censor) {
  Statement statement = read_step(decoding, entry, ifc_class, censor);
  if (const Transcript* transcript = decoding.document.transcript())
    transcript->restate(statement, entry, censor != nullptr);
  return statement;
}

}  // namespace bimq::ifc
