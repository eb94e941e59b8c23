#include "step/header.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "step/statement.hpp"

namespace bimq::step {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

size_t text_begin(std::string_view start) { return start.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0; }

// Exporters write one string where a list belongs, and the other way round.
std::vector<std::string> texts(const Parameter& parameter) {
  std::vector<std::string> all;
  parameter.for_each([&](const Parameter& item) {
    if (std::string text = item.string(); !text.empty()) all.push_back(std::move(text));
  });
  return all;
}

void take(const Bytes& file, const Marker& marker, Header& header) {
  const auto parse = [&](Statement& statement) {
    statement.parse(file.slice(marker.entry.offset, marker.entry.length), marker.entry, file.name());
  };
  Statement statement;
  if (marker.keyword == "FILE_DESCRIPTION") {
    parse(statement);
    header.description = texts(statement[0]);
  } else if (marker.keyword == "FILE_NAME") {
    parse(statement);
    header.name = statement[0].string();
    header.time_stamp = statement[1].string();
    header.authors = texts(statement[2]);
    header.organizations = texts(statement[3]);
    header.preprocessor = statement[4].string();
    header.originating_system = statement[5].string();
  } else if (marker.keyword == "FILE_SCHEMA") {
    parse(statement);
    header.schemas = texts(statement[0]);
  }
}

}  // namespace

bool is_exchange_file(const Bytes& file) {
  // A comment may come first.
  for (uint64_t wanted = 512;; wanted *= 8) {
    const std::string start = file.slice(0, wanted);
    const Head head = read_head(std::string_view(start).substr(text_begin(start)));
    if (head.form != Head::Form::kCutShort || wanted >= std::min(file.size(), limits::kMiB)) {
      return !head.keywords.empty() && head.keywords[0] == "ISO-10303-21";
    }
  }
}

Header read_header(const Bytes& file) {
  Arena arena;
  const Classifier ignore = [](std::span<const std::string>) { return ClassCode{}; };
  Scanner scanner(file, ignore, {.block_bytes = 512}, arena);
  Header header;
  Position& at = header.end;
  at.offset = text_begin(file.slice(0, kByteOrderMark.size()));
  while (true) {
    Segment next = scanner.scan(at.offset, at.offset + 1, Scanner::Overrun::kYes);
    if (next.fault)
      throw Error(ErrorKind::kInput, next.fault->cause, place_of(file.name(), at.line + next.fault->line));
    const std::string keyword = next.markers.empty() ? "" : next.markers[0].keyword;
    if (next.statements > 0 || next.reached_end_keyword || keyword == "DATA") {
      throw Error(ErrorKind::kInput, "the HEADER section is missing, or does not end with ENDSEC;",
                  place_of(file.name(), at.line + next.lines));
    }
    for (Marker& marker : next.markers) {
      marker.entry.line += static_cast<uint32_t>(at.line);
      take(file, marker, header);
    }
    at = {.offset = next.end, .line = at.line + next.lines};
    if (keyword == "ENDSEC") return header;
  }
}

}  // namespace bimq::step
