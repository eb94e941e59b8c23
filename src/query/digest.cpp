#include "query/digest.hpp"

#include "base/json.hpp"
#include "base/parallel.hpp"
#include "base/sha256.hpp"

namespace bimq {
namespace {

// Rows are hashed in blocks, on all threads. The block's size is part of what a digest means.
constexpr size_t kBlockRows = 256;

void blank_file_name(Datum& value, std::string_view file_name) {
  if (Datum::List* items = value.items()) {
    for (Datum& item : *items) blank_file_name(item, file_name);
  } else if (Datum::Members* members = value.members()) {
    for (auto& [key, member] : *members) {
      if (key == "source" && member.text() == file_name) member = Datum();
      blank_file_name(member, file_name);
    }
  }
}

}  // namespace

std::string digest_of(std::string_view query, const Answer& answer, const Datum& policy, std::string_view file_name) {
  const auto blocks =
      parallel_collect<std::string>(answer.row_count, kBlockRows, [&](size_t begin, size_t end, auto& out) {
        std::string lines;
        for (size_t at = begin; at < end; ++at) {
          Datum row = answer.row(at);
          blank_file_name(row, file_name);
          append_json(lines, row);
          lines += '\n';
        }
        out.push_back(sha256(lines));
      });
  Datum whole = Datum::List{query, blocks, answer.summary, answer.notes, policy};
  if (!answer.drawing.is_null()) whole.push(answer.drawing);
  blank_file_name(whole, file_name);
  return "sha256:" + sha256(to_json(whole));
}

}  // namespace bimq
