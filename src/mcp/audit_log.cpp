#include "mcp/audit_log.hpp"

#include <fmt/chrono.h>

#include <chrono>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "sources/open.hpp"

namespace bimq::mcp {
namespace {

constexpr std::string_view kLineStart = R"({"time":)";

std::string time_now() {
  const auto now = std::chrono::system_clock::now();
  const auto milliseconds = std::chrono::duration_cast<std::chrono::milliseconds>(now.time_since_epoch()).count();
  return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z", fmt::gmtime(std::chrono::system_clock::to_time_t(now)),
                     milliseconds % 1000);
}

}  // namespace

AuditLog::AuditLog(std::string path) : path_(std::move(path)) {
  const bool named_as_log = path_.ends_with(".jsonl") || path_.ends_with(".json");
  if (has_model_ending(path_) && !named_as_log)
    throw usage_error("the audit log {} is named as a model is", in_quotes(path_));
  open();
}

void AuditLog::open() {
  auto file = std::make_unique<AppendedFile>(path_);
  torn_ = false;
  // By content, since a link can give a model any name. A pipe or device has no size.
  if (file->stamp().size > 0) {
    const std::shared_ptr<File> existing = File::open(path_);
    if (!existing->stamp().same_file(file->stamp()) || existing->slice(0, kLineStart.size()) != kLineStart) {
      throw usage_error("{} holds something other than an audit log", in_quotes(path_));
    }
    torn_ = existing->slice(existing->size() - 1, 1) != "\n";
  }
  file_ = std::move(file);
}

void AuditLog::record(const Datum& entry) {
  const std::string members = to_json(entry).substr(1);
  const std::scoped_lock lock(mutex_);
  const std::optional<FileStamp> named = stamp_of(path_);
  if (torn_ || !named || !named->same_file(file_->stamp())) open();
  // One write, so that the lines of several servers do not mix.
  const std::string line = fmt::format("{}{}\"{}\",{}\n", torn_ ? "\n" : "", kLineStart, time_now(), members);
  torn_ = true;
  file_->append(line);
  torn_ = false;
}

}  // namespace bimq::mcp
