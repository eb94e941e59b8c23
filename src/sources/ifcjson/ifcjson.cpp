#include "sources/ifcjson/ifcjson.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "sources/ifc/ifc_model.hpp"
#include "sources/ifc/vocabulary.hpp"
#include "sources/ifcjson/json_transcript.hpp"
#include "sources/ifcjson/transcriber.hpp"
#include "sources/json/encoding.hpp"

namespace bimq::ifcjson {
namespace {

using json::Node;

// The statements of a larger file go to a temporary file.
constexpr uint64_t kInMemoryBytes = 8 * limits::kMiB;

constexpr const char* kVersion5a =
    "this is ifcJSON 5a, an experiment that is not read; export IFC (.ifc), or ifcJSON 4 (ifc2json.py -v 4)";

std::string release_of(const Node& root, bool has_header, JsonTranscript& transcript) {
  std::string storage;
  std::string identifier(has_header ? trim(root.text_of("schemaIdentifier", storage)) : "");
  transcript.names_schema = !identifier.empty();
  if (identifier.empty()) {
    if (has_header && root.text_of("fileSchema", storage).ends_with("5a")) root.fail(kVersion5a);
    return "IFC4";  // All that the Java converter reads.
  }
  if (!std::ranges::all_of(identifier, is_word) || identifier.size() > 64 ||
      ifc::choose_schema(identifier).schema == nullptr) {
    root.fail(fmt::format("the schemaIdentifier {} is no release of IFC", in_quotes(identifier)));
  }
  return identifier;
}

void transcribe(JsonTranscript& transcript, const File::Append& sink) {
  json::Walker walker(*transcript.file);
  const Node root(walker);
  std::string storage;
  const std::string_view type = root.text_of("type", storage);
  const bool has_header = root.is_object() && (type.empty() || equals_ignoring_case(type, "ifcJSON"));
  const std::string release = release_of(root, has_header, transcript);
  transcript.is_nested = !has_header && !root.is_array();
  StepWriter writer(release, sink, transcript.sites);
  Transcriber transcriber(*ifc::choose_schema(release).schema, writer, !transcript.is_nested);

  const auto add_all = [&](const Node& data) {
    if (!data.is_array()) return transcriber.add(data);
    data.for_each([&](std::string_view, const Node& item) { transcriber.add(item); });
  };
  if (has_header) {
    root.for_each([&](std::string_view key, const Node& member) {
      if (key == "data") return add_all(member);
      if (member.whole() != nullptr) transcript.header.emplace(key, member.whole()->text());
      member.skip();
    });
  } else {
    add_all(root);
  }
  walker.finish();
  if (transcript.sites.by_ref.empty()) walker.fail("the model is empty: it has no objects under \"data\"");
  writer.finish();
  transcript.unread_keys = transcriber.unread_keys();
}

}  // namespace

bool recognises(const Bytes& file, std::string_view start) {
  std::string text = json::readable_start(file, start);
  if (!text.starts_with('{') && !text.starts_with('[')) return false;
  std::erase_if(text, is_space);
  const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
  if (has(R"("speckle_type":)")) return false;  // Its objects may have come from IFC.
  if (has(R"("fileSchema":"IFC.JSON-5a")") || has(R"("type":"ifcJSON-5a")")) {
    throw Error(ErrorKind::kInput, kVersion5a, place_of(file.name(), 1));
  }
  return has(R"("type":"ifcJSON")") || has(R"("schemaIdentifier":)") ||
         (has(R"("type":"Ifc)") && has(R"("globalId":)"));
}

std::shared_ptr<const Model> read(std::shared_ptr<const Bytes> file, const OpenOptions& options) {
  auto transcript = std::make_shared<JsonTranscript>();
  transcript->saved_bytes = file->size();
  transcript->file = json::as_utf8(std::move(file));
  const std::string& name = transcript->file->name();
  std::shared_ptr<const Bytes> statements;
  if (transcript->file->size() > kInMemoryBytes) {
    statements = File::temporary(name, [&](const File::Append& sink) { transcribe(*transcript, sink); });
  } else {
    std::string text;
    transcribe(*transcript, [&](std::string_view more) { text += more; });
    statements = std::make_shared<MemoryBytes>(name, std::move(text));
  }
  return ifc::read_model(std::move(statements), options.scan, std::move(transcript));
}

}  // namespace bimq::ifcjson
