#include "query/sql/row_index.hpp"

#include <bit>
#include <boost/container_hash/hash.hpp>

#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/sorted.hpp"
#include "base/text.hpp"

namespace bimq::sqlite {
namespace {

// An index costs about as much as this many scans.
constexpr size_t kScansBeforeIndex = 2;

uint64_t key_of_number(double number) {
  constexpr int kDigitsAsText = 15;  // All that is left of a real that SQLite compares with a text.
  return std::bit_cast<uint64_t>(round_significant(number, kDigitsAsText));
}

// Of the value as give() hands it over.
std::optional<uint64_t> key_of_cell(const Value& cell) {
  switch (cell.kind()) {
    case Value::Kind::kNone:
    case Value::Kind::kRedacted: return std::nullopt;
    case Value::Kind::kBoolean: return key_of_number(cell.boolean() == true ? 1 : 0);
    case Value::Kind::kInteger:
    case Value::Kind::kReal: return key_of_number(cell.number().value_or(0));
    case Value::Kind::kText: return key_of_text(cell.text());
    case Value::Kind::kList:
    case Value::Kind::kRange: break;
  }
  return key_of_text(to_json(cell.datum()));
}

uint32_t mixed(size_t hash, uint64_t key) {
  boost::hash_combine(hash, key);
  return static_cast<uint32_t>(hash);
}

// Nothing if one of the columns is NULL, which equals nothing.
std::optional<uint32_t> hash_of_row(Rows& rows, size_t row, std::span<const Probe> probes) {
  uint32_t hash = 0;
  for (const Probe& probe : probes) {
    const std::optional<uint64_t> key = key_of_cell(rows.peek(row, probe.column));
    if (!key) return std::nullopt;
    hash = mixed(hash, *key);
  }
  return hash;
}

std::vector<uint32_t> hashes_wanted(std::span<const Probe> probes) {
  std::vector<uint32_t> hashes = {0};
  for (const Probe& probe : probes) {
    std::vector<uint32_t> longer;
    for (const uint32_t hash : hashes) {
      for (const uint64_t key : probe.keys) longer.push_back(mixed(hash, key));
    }
    hashes = std::move(longer);
  }
  sort_unique(hashes);
  return hashes;
}

}  // namespace

uint64_t key_of_text(std::string_view text) {
  const std::optional<double> number = parse_real(trim(text));
  return number ? key_of_number(*number) : std::hash<std::string_view>()(text);
}

std::optional<uint64_t> key_of(sqlite3_value* operand) {
  const int type = sqlite3_value_type(operand);
  if (type == SQLITE_NULL || type == SQLITE_BLOB) return std::nullopt;  // No table has a blob.
  return type == SQLITE_TEXT ? key_of_text(text_of(operand)) : key_of_number(sqlite3_value_double(operand));
}

std::optional<std::vector<ElementId>> RowIndexes::candidates(Filters fixed, std::span<const Probe> probes) {
  std::vector<size_t> columns;
  for (const Probe& probe : probes) columns.push_back(probe.column);
  Index& index = indexes_[{{fixed.begin(), fixed.end()}, columns}];
  if (index.scans++ < kScansBeforeIndex) return std::nullopt;
  if (index.scans == kScansBeforeIndex + 1) index.entries = build(fixed, probes);

  const std::vector<uint32_t> hashes = hashes_wanted(probes);
  std::vector<ElementId> found;
  for (const uint32_t hash : hashes) {
    for (const Entry& entry : std::ranges::equal_range(index.entries, hash, {}, &Entry::first)) {
      found.push_back(entry.second);
    }
  }
  if (hashes.size() > 1) sort_unique(found);
  return found;
}

std::vector<RowIndexes::Entry> RowIndexes::build(Filters fixed, std::span<const Probe> probes) {
  table_.expect(context_.view.elements());
  const std::unique_ptr<Rows> rows = table_.open();
  std::vector<Entry> entries;
  for (const ElementId element : context_.view.elements()) {
    const size_t count = rows->load(element, fixed);
    context_.budget.spend(kStepsPerRow * (count + 1));
    for (size_t row = 0; row < count; ++row) {
      const std::optional<uint32_t> hash = passes(*rows, row, fixed) ? hash_of_row(*rows, row, probes) : std::nullopt;
      if (!hash || (!entries.empty() && entries.back() == Entry(*hash, element))) continue;
      context_.budget.hold(sizeof(Entry));
      entries.emplace_back(*hash, element);
    }
  }
  sort_unique(entries);
  return entries;
}

}  // namespace bimq::sqlite
