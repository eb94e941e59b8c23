#include "sources/ifc/document.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace bimq::ifc {
namespace {

SchemaChoice schema_of(const step::Header& header, const Bytes& file) {
  const std::string place = place_of(file.name(), header.end.line);
  if (header.schemas.empty()) throw Error(ErrorKind::kInput, "the header names no schema in FILE_SCHEMA", place);
  const SchemaChoice choice = choose_schema(header.schemas[0]);
  if (choice.schema == nullptr) {
    throw Error(ErrorKind::kInput,
                fmt::format("this STEP file is not IFC: its schema is {}", in_quotes(header.schemas[0])), place);
  }
  return choice;
}

}  // namespace

Document::Document(std::shared_ptr<const Bytes> file, const step::ScanOptions& options,
                   std::shared_ptr<const Transcript> transcript)
    : file_(std::move(file)),
      transcript_(std::move(transcript)),
      options_(options),
      header_(step::read_header(*file_)),
      choice_(schema_of(header_, *file_)),
      vocabulary_(*choice_.schema),
      index_(build_index(false)) {}

step::Index Document::build_index(bool with_geometry) const {
  const step::Classifier classify = [&](std::span<const std::string> keywords) {
    return vocabulary_.classify(keywords, with_geometry);
  };
  step::Index::LineOf line_of;
  if (transcript_) line_of = [&](const step::Entry& entry) { return transcript_->line_of(entry); };
  return {*file_, header_.end, classify, options_, line_of};
}

const step::Index& Document::geometry_index() const {
  return geometry_index_.get([&] { return build_index(true); });
}

std::vector<const step::Listed*> Document::listed_where(const std::function<bool(const schema::Class&)>& wanted) const {
  const std::vector<bool> kinds = vocabulary_.kinds_where(wanted);
  return std::count(kinds.begin(), kinds.end(), true) > 0 ? index_.listed(kinds) : std::vector<const step::Listed*>();
}

std::vector<const step::Listed*> Document::listed(schema::Term with_subtypes) const {
  return listed_where([&](const schema::Class& ifc_class) { return ifc_class.is_a(with_subtypes); });
}

uint64_t Document::bytes_in_memory() const {
  const step::Index* geometry = geometry_index_.if_built();
  return file_->bytes_in_memory() + index_.bytes_in_memory() + arena_.bytes_reserved() +
         (geometry != nullptr ? geometry->bytes_in_memory() : 0) + (transcript_ ? transcript_->bytes_in_memory() : 0);
}

}  // namespace bimq::ifc
