#include "pull/download.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>

#include "base/activity.hpp"
#include "base/json.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace bimq::pull {
namespace {

constexpr size_t kObjectBytes = 256 * limits::kMiB;
constexpr size_t kBatch = 10'000;
constexpr int kFruitlessRetries = 2;

// The server sends status 200 before the first object, so only the objects show whether all of them came.
class Download {
 public:
  Download(Server& server, const std::string& project, OutputFile& file)
      : server_(server), project_(project), file_(file) {}

  Downloaded run(const std::string& root) {
    want(root);
    for (int fruitless = 0; done_.objects < arrived_.size();) {
      const uint64_t before = done_.objects;
      const std::string trouble = before == 0
                                      ? fetch(fmt::format("/objects/{}/{}", project_, root), std::nullopt)
                                      : fetch("/api/getobjects/" + project_,
                                              to_json(Datum::object().set("objects", to_json(Datum(next_batch())))));
      if (done_.objects > before) {
        fruitless = 0;
      } else if (fruitless < kFruitlessRetries) {
        server_.wait(trouble, fruitless++);
      } else {
        throw Error(
            ErrorKind::kSystem,
            fmt::format("the download is incomplete, so nothing was saved: {}; {} of {} did not come, such as {}",
                        trouble, arrived_.size() - done_.objects, counted(arrived_.size(), "object"),
                        server_.quoted(next_batch().front())));
      }
    }
    write("\n]\n");
    return done_;
  }

 private:
  // Gives what is to blame if nothing new came.
  std::string fetch(const std::string& path, const std::optional<std::string>& body) {
    bool began = false;
    line_.clear();
    try {
      server_.stream(path, body, [&](std::string_view piece) {
        began = true;
        take_piece(piece);
      });
    } catch (const net::Failure& failure) {
      if (!began || !failure.transient()) throw;
      return failure.what();
    }
    // The last line may lack its end, or be a stump.
    if (!take_line(line_))
      return fmt::format("the reply of {} broke off, or is not Speckle objects", server_.address());
    return fmt::format("{} does not send them all", server_.address());
  }

  void take_piece(std::string_view piece) {
    while (!piece.empty()) {
      const size_t end = piece.find('\n');
      line_ += piece.substr(0, end);
      if (line_.size() > kObjectBytes) fail(fmt::format("an object past the limit of {} bytes", kObjectBytes));
      if (end == std::string_view::npos) return;
      if (!take_line(line_)) fail("a line that is not an id, a tab and that object's JSON");
      line_.clear();
      piece.remove_prefix(end + 1);
    }
  }

  // False if it is malformed.
  bool take_line(std::string_view line) {
    if (trim(line).empty()) return true;
    const size_t tab = line.find('\t');
    if (tab == std::string_view::npos) return false;
    const std::string id(line.substr(0, tab));
    const auto found = arrived_.find(id);
    if (found == arrived_.end() || found->second) return true;
    const std::string_view text = trim(line.substr(tab + 1));
    const Datum object = json_or_null(text);
    if (object["id"] != Datum(id)) return false;
    found->second = true;
    write(done_.objects++ == 0 ? "[\n" : ",\n");
    write(text);
    if (const Datum::Members* closure = object["__closure"].members()) {
      for (const auto& [child, depth] : *closure) want(child);
    }
    want_referenced(object);  // Real closures can lack some.
    Activity::report("downloading", static_cast<double>(done_.objects) / static_cast<double>(arrived_.size()));
    return true;
  }

  void want_referenced(const Datum& value) {
    if (const Datum::List* items = value.items()) {
      for (const Datum& item : *items) want_referenced(item);
    } else if (const Datum::Members* members = value.members()) {
      if (const std::string* id = value["referencedId"].string()) want(*id);
      for (const auto& [key, member] : *members) want_referenced(member);
    }
  }

  void want(const std::string& id) {
    if (id.starts_with("blob:")) return;  // An attached file, which is no object.
    if (arrived_.emplace(id, false).second) waiting_.push_back(id);
  }

  std::vector<std::string> next_batch() {
    std::vector<std::string> batch;
    for (; !waiting_.empty() && batch.size() < kBatch; waiting_.pop_front()) {
      if (!arrived_.at(waiting_.front())) batch.push_back(std::move(waiting_.front()));
    }
    waiting_.insert(waiting_.begin(), batch.begin(), batch.end());
    return batch;
  }

  void write(std::string_view text) {
    done_.bytes += text.size();
    if (done_.bytes > limits::kFileBytes) fail(fmt::format("more than the limit of {} bytes", limits::kFileBytes));
    file_.append(text);
  }

  [[noreturn]] void fail(std::string_view what) const {
    throw Error(ErrorKind::kSystem, fmt::format("{} sent {}, so nothing was saved", server_.address(), what));
  }

  Server& server_;
  const std::string& project_;
  OutputFile& file_;
  boost::unordered_flat_map<std::string, bool> arrived_;  // Of each object that is wanted.
  std::deque<std::string> waiting_;                       // Some may have arrived since.
  std::string line_;
  Downloaded done_;
};

}  // namespace

Downloaded download(Server& server, const std::string& project, const std::string& root, OutputFile& file) {
  return Download(server, project, file).run(root);
}

}  // namespace bimq::pull
