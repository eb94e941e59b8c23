#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "base/arena.hpp"
#include "sources/json/walker.hpp"
#include "sources/speckle/node.hpp"

namespace bimq::speckle {

// Where a file's objects are. Making it parses next to nothing, so meshes cost little until they are needed.
class Store {
 public:
  explicit Store(std::shared_ptr<const Bytes> file);

  [[nodiscard]] const Bytes& file() const { return *file_; }
  // Null if the file lacks it.
  [[nodiscard]] const Located* find(std::string_view id) const;
  // The objects to which none refers, in file order.
  [[nodiscard]] std::vector<Located> roots() const;
  // Of the objects that are referred to.
  [[nodiscard]] size_t count_missing() const;
  [[nodiscard]] uint64_t bytes_in_memory() const;
  // For a reference to a missing object that may be an element.
  [[noreturn]] void fail_incomplete(const Node& reference) const;

  // For instance proxies. By application id: what each definition is made of, and where each such part is.
  std::map<std::string, std::vector<std::string>, std::less<>> definitions;
  std::map<std::string, std::optional<Located>, std::less<>> parts;

 private:
  struct Entry {
    Located located;  // On line 0 if it is only referred to.
    bool referred_to = false;
  };

  Entry& entry(std::string_view id);
  void add_next(json::Walker& walker, json::Tree& tree, std::string id);
  void add(std::string_view id, const Located& located);
  void note_references(std::string_view text);
  Located go_through_large(json::Walker& walker, std::string& id);
  void go_through_children(json::Walker& walker, std::vector<Hole>& holes);

  std::shared_ptr<const Bytes> file_;
  Arena arena_;
  ArenaWriter writer_{arena_};
  std::deque<Entry> entries_;
  std::deque<std::vector<Hole>> holes_;
  boost::unordered_flat_map<std::string_view, Entry*> by_id_;
};

// Parses objects as they are needed. For one thread at a time.
class Loader {
 public:
  // What is loaded while this lives is valid for just as long.
  class Scope {
   public:
    explicit Scope(Loader& loader) : loader_(loader), used_(loader.used_) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { loader_.used_ = used_; }

   private:
    Loader& loader_;
    size_t used_;
  };

  explicit Loader(const Store& store) : store_(store) {}

  Node load(const Located& located);
  // What a reference stands for, and anything else as it is. Null if the file lacks it, which `misses` counts.
  Node follow(const Node& node);

  [[nodiscard]] size_t misses() const { return misses_; }
  [[nodiscard]] uint64_t bytes_loaded() const { return bytes_loaded_; }

 private:
  const Store& store_;
  std::deque<Parsed> parsed_;
  size_t used_ = 0;
  size_t misses_ = 0;
  uint64_t bytes_loaded_ = 0;
};

}  // namespace bimq::speckle
