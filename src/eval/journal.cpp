#include "eval/journal.hpp"

#include <filesystem>

#include "base/json.hpp"

namespace bimq::eval {
namespace {

std::string whole_lines(const std::string& path) {
  if (!stamp_of(path)) return {};
  const std::shared_ptr<File> file = File::open(path);
  std::string text = file->slice(0, file->size());
  const size_t whole = text.rfind('\n') + 1;
  // An editor may have saved it without its last line feed.
  if (!json_or_null(std::string_view(text).substr(whole)).is_null()) return text + '\n';
  text.resize(whole);
  return text;
}

}  // namespace

Journal::Journal(const std::string& path) : file_(path) {
  if (!file_.try_lock()) throw Error(ErrorKind::kUsage, "another bimq is writing this file", path);
  const uint64_t size = whole_lines(path).size();
  if (size > file_.stamp().size) file_.append("\n");
  if (size < file_.stamp().size) std::filesystem::resize_file(path, size);
}

void Journal::append(const Datum& record) {
  const std::string line = to_json(record) + '\n';
  {
    const std::scoped_lock lock(mutex_);
    file_.append(line);
  }
  file_.flush_to_disk();
}

std::vector<Row> Journal::read(const std::string& path) { return parse_json_lines(whole_lines(path), path); }

}  // namespace bimq::eval
