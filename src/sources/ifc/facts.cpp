#include "sources/ifc/facts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace bimq::ifc {
namespace {

// Many exporters put their own name in the header, and the authoring tool's in IfcApplication.
std::string authoring_tool(const Decoding& decoding) {
  const std::vector<const step::Listed*> applications = decoding.document.listed("IfcApplication");
  std::string tool;
  if (!applications.empty()) {
    decoding.with_decoder([&](Decoder& decoder) {
      Entity application;
      decoder.load(*applications[0], application);
      tool = application["ApplicationFullName"].string();
      const std::string version = application["Version"].string();
      if (!tool.empty() && tool.find(version) == std::string::npos) tool += " " + version;
    });
  }
  return tool.empty() ? decoding.document.header().originating_system : tool;
}

// The description starts with the view definition, and may go on with dozens of export options.
Datum describe(const step::Header& header) {
  return Datum::object()
      .set("description", Datum::text_or_null(join_some(header.description, 2)))
      .set("time_stamp", Datum::text_or_null(header.time_stamp))
      .set("author", Datum::text_or_null(join(header.authors)))
      .set("organization", Datum::text_or_null(join(header.organizations)))
      .set("preprocessor", Datum::text_or_null(header.preprocessor))
      .set("originating_system", Datum::text_or_null(header.originating_system));
}

void add_statement_notes(const Document& document, std::vector<std::string>& notes) {
  std::vector<std::string> unknown;
  for (const schema::Class* ifc_class : document.vocabulary().classes()) {
    if (!ifc_class->in_a_schema) unknown.emplace_back(ifc_class->name);
  }
  std::ranges::sort(unknown);
  if (!unknown.empty()) {
    notes.push_back(fmt::format("Unknown class, in no IFC schema: {}. Its statements are kept and can be cited.",
                                join_some(unknown, 5)));
  }
  if (const std::span<const step::Entry> clashing = document.index().ambiguous(); !clashing.empty()) {
    notes.push_back(
        fmt::format("Duplicate instance number: {} differ but share a number, such as #{} on lines {} and {}. A "
                    "reference to such a "
                    "number is ambiguous, and was left out.",
                    counted(clashing.size(), "statement"), clashing[0].id, clashing[0].line, clashing[1].line));
  }
}

}  // namespace

FileFacts read_facts(const Decoding& decoding) {
  const Document& document = decoding.document;
  FileFacts facts{.name = document.file().name(),
                  .format = "IFC",
                  .declared_schema = document.header().schemas[0],
                  .schema = &document.schema(),
                  .id_kind = "IfcGloballyUniqueId",
                  .authoring_tool = authoring_tool(decoding),
                  .header = describe(document.header()),
                  .units = decoding.units.describe(),
                  .bytes = document.file().size(),
                  .statements = document.index().statement_count(),
                  .notes = decoding.units.notes};
  if (!document.schema_choice().exact) {
    facts.notes.push_back(
        fmt::format("The schema {} was read as {}, the nearest release; attributes that differ may be "
                    "missing or misnamed.",
                    in_quotes(facts.declared_schema), document.schema().name()));
  }
  if (document.index().has_unread_tail()) {
    facts.notes.emplace_back("Statements follow END-ISO-10303-21; as when two files are joined. They were not read.");
  }
  add_statement_notes(document, facts.statement_notes);
  if (document.transcript() != nullptr) document.transcript()->amend(facts);
  return facts;
}

}  // namespace bimq::ifc
