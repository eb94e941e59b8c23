#pragma once

#include <span>

#include "base/arena.hpp"
#include "base/file.hpp"
#include "schema/inverses.hpp"
#include "sources/ifcjson/layouts.hpp"
#include "sources/ifcjson/sites.hpp"

namespace bimq::ifcjson {

// Numbers statements, writes them as a STEP file, and records where in the JSON each came from.
class StepWriter {
 public:
  using Ref = uint32_t;

  StepWriter(std::string_view release, const File::Append& sink, Sites& sites);

  Ref new_ref();
  // The same for a reference and for the object that it means, whichever comes first.
  Ref ref_of(std::string_view global_id);

  // `text` is a statement from its keyword to its last bracket.
  void write(Ref ref, Site site, std::string_view text);
  // Writes it unless the same text was written in this way before.
  Ref share(Site site, std::string_view text);

  // For a statement that leaves attributes empty for others to claim. It is written last.
  void hold(Ref ref, Site site, const Layout& layout, std::vector<std::string> attributes);
  // Says that `owner` lists `ref` in an inverse attribute.
  void claim(Ref ref, std::span<const schema::Inverse> inverse, Ref owner) { claims_.push_back({ref, owner, inverse}); }

  void finish();

 private:
  struct Held {
    Ref ref;
    Site site;
    const Layout* layout;
    std::vector<std::string> attributes;
  };
  struct Claim {
    Ref ref;
    Ref owner;
    std::span<const schema::Inverse> inverse;
  };

  // Text with its hash, so that a table can grow without reading all of its text again.
  struct Key {
    std::string_view text;
    size_t hash = std::hash<std::string_view>()(text);

    bool operator==(const Key& other) const { return hash == other.hash && text == other.text; }
    friend size_t hash_value(const Key& key) { return key.hash; }
  };
  using Refs = boost::unordered_flat_map<Key, Ref>;

  // The number that `text` has there, and whether it is new.
  std::pair<Ref, bool> number(Refs& refs, std::string_view text);
  [[nodiscard]] std::string owners_of(const Held& held, const schema::Attribute& attribute) const;
  void flush();

  const File::Append& sink_;
  Sites& sites_;
  std::string pending_;
  uint64_t flushed_ = 0;
  Arena arena_;
  ArenaWriter keys_{arena_};
  Refs by_global_id_;
  Refs by_text_;
  std::deque<Held> held_;
  std::vector<Claim> claims_;
};

void append_reference(std::string& out, StepWriter::Ref ref);

}  // namespace bimq::ifcjson
