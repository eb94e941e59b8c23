#include "sources/ifcjson/json_transcript.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace bimq::ifcjson {
namespace {

Datum as_json(const WrittenValue& value) {
  if (value.kind == WrittenValue::Kind::kReference) return Datum::object().set("ref", fmt::format("#{}", value.ref));
  Datum content = value.plain;
  if (value.kind == WrittenValue::Kind::kList) {
    Datum::List items;
    for (const WrittenValue& item : value.items) items.push_back(as_json(item));
    content = std::move(items);
  }
  return value.type.empty() ? content : Datum::object().set("type", value.type).set("value", std::move(content));
}

// The file's own text holds other objects, and inverse attributes, that no censor was asked about.
std::string written_anew(const Statement& statement) {
  Datum object = Datum::object().set("type", statement.ifc_class->name);
  for (const Statement::Attribute& attribute : statement.attributes) {
    std::string key = attribute.name;
    key[0] = to_lower(key[0]);
    if (Datum value = as_json(attribute.value); !value.is_null()) object.add(key, std::move(value));
  }
  return to_json(object);
}

}  // namespace

void JsonTranscript::amend(FileFacts& facts) const {
  const auto stated = [&](std::string_view key) {
    const auto found = header.find(key);
    return found != header.end() ? found->second : std::string();
  };
  const std::string system = stated("originatingSystem");
  facts.format = "ifcJSON";
  facts.bytes = saved_bytes;
  const bool converted = system.starts_with("IFC2JSON_python");
  if (facts.authoring_tool.empty() && !converted) facts.authoring_tool = system;
  facts.header.set("time_stamp", Datum::text_or_null(stated("timeStamp")))
      .set("preprocessor", Datum::text_or_null(stated("preprocessorVersion")))
      .set("originating_system", Datum::text_or_null(system));
  if (!names_schema) facts.notes.emplace_back("The file names no schema, and was read as IFC4.");
  if (is_nested) {
    facts.notes.emplace_back(
        "The Java converter, whose layout this is, has been seen to write true properties as false.");
  }
  if (converted) {
    facts.notes.emplace_back(
        "The converter that wrote this file drops properties that are empty or zero, unless it is run with -e.");
  }
  if (!unread_keys.empty()) {
    const std::vector<std::string> keys(unread_keys.begin(), unread_keys.end());
    facts.statement_notes.push_back(
        fmt::format("Keys that {} does not have were not read, such as {}.", facts.schema->name(), join(keys)));
  }
}

void JsonTranscript::restate(Statement& statement, const step::Entry& entry, bool censored) const {
  const Site& site = sites.of(entry);
  const std::string text = censored
                               ? written_anew(statement)
                               : file->slice(site.offset, std::min<uint64_t>(site.length, limits::kCitedBytes + 1));
  statement.cut_short = (censored && statement.cut_short) || text.size() > limits::kCitedBytes;
  statement.text = utf8_prefix(text, limits::kCitedBytes);
}

}  // namespace bimq::ifcjson
