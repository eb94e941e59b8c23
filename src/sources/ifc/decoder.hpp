#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "base/parallel.hpp"
#include "model/property.hpp"
#include "sources/ifc/entity.hpp"
#include "sources/ifc/units.hpp"

namespace bimq::ifc {

// Turns parameters into the model's text, names and SI values, kept in the document's arena. Each method adds the
// flaws that it meets to `flaws`. For one thread at a time.
class Decoder : public EntityReader {
 public:
  Decoder(const Document& document, const ProjectUnits& units);
  ~Decoder();

  [[nodiscard]] ArenaWriter& writer() { return writer_; }

  // Reads geometry statements. The first use in a model has the file indexed for them.
  EntityReader& geometry();

  std::string_view text(const Parameter& parameter, Flaws& flaws);
  const Name* name(const Parameter& parameter, Flaws& flaws);
  const Name* name(std::string_view text);

  // `declared_type` holds unless the value names its own type. `unit` is the ref of a unit that replaces the project's.
  Value value(const Parameter& parameter, std::string_view declared_type, Flaws& flaws,
              std::optional<uint64_t> unit = std::nullopt);
  // An attribute by the type that the schema gives it; none if it refers to entities.
  Value attribute(const Entity& entity, size_t position, Flaws& flaws);
  Value attribute(const Entity& entity, schema::Term name, Flaws& flaws);

 private:
  struct Measure;
  struct Caches;

  const Measure& measure(std::string_view type_name, std::optional<uint64_t> unit);
  Measure project_measure(std::string_view type_name);
  static Value number(const Parameter& parameter, const Measure& measure, Flaws& flaws);

  const Document& document_;
  const ProjectUnits& units_;
  ArenaWriter writer_;
  std::string storage_;
  std::unique_ptr<Caches> caches_;
  std::optional<EntityReader> geometry_;
  int depth_ = 0;
};

// A document with its units, and decoders for any number of threads.
class Decoding {
 public:
  Decoding(std::shared_ptr<const Bytes> file, const step::ScanOptions& options,
           std::shared_ptr<const Transcript> transcript)
      : document(std::move(file), options, std::move(transcript)), units(document) {}

  template <typename Use>
  void with_decoder(Use use) const {
    decoders_.lend(use, document, units);
  }

  // What work(decoder, entity, out) appends for each of the statements, in their order.
  template <typename Item, typename Work>
  std::vector<Item> collect(std::span<const step::Listed* const> statements, Work work) const {
    return parallel_collect<Item>(statements.size(), kGrain, [&](size_t begin, size_t end, std::vector<Item>& out) {
      out.reserve(end - begin);
      with_decoder([&](Decoder& decoder) {
        Entity entity;
        for (const step::Listed* listed : statements.subspan(begin, end - begin)) {
          decoder.load(*listed, entity);
          work(decoder, entity, out);
        }
      });
    });
  }

  // Calls work(decoder, i) for each i below `count`, on all threads.
  template <typename Work>
  void for_each(size_t count, size_t grain, Work work) const {
    parallel_for(count, grain, [&](size_t begin, size_t end) {
      with_decoder([&](Decoder& decoder) {
        for (size_t at = begin; at < end; ++at) work(decoder, at);
      });
    });
  }

  static constexpr size_t kGrain = 1024;

  const Document document;
  const ProjectUnits units;

 private:
  Pool<Decoder> decoders_;
};

}  // namespace bimq::ifc
