#include "base/text.hpp"
#include "query/fields/stored.hpp"
#include "query/sql/read_ahead.hpp"
#include "query/sql/table.hpp"

namespace bimq::sqlite {
namespace {

using Type = TableColumn::Type;

enum Position : uint8_t { kId, kSet, kName, kValue, kUnit, kOrigin, kLine, kKind, kStored };
constexpr auto kColumns = std::to_array<TableColumn>({{"id"},
                                                      {.name = "pset", .groups = true},
                                                      {.name = "name", .groups = true},
                                                      {"value", Type::kAny},
                                                      {.name = "unit", .groups = true},
                                                      {.name = "origin", .groups = true},
                                                      {"line", Type::kInteger},
                                                      {.name = "kind", .groups = true},
                                                      {"stored", Type::kAny}});

enum class Scope : uint8_t { kOccurrences, kTypes, kAttributes };

std::string_view kind_of(const Found& found) {
  constexpr std::array kNames = {"unfilled", "boolean", "integer", "real", "text", "list", "range", "redacted"};
  return found.unfilled ? "unfilled" : kNames.at(static_cast<size_t>(found.value.kind()));
}

class PropertyTable final : public Table {
 public:
  PropertyTable(Context& context, std::string_view table_name, Scope scope, std::string_view left_out)
      : Table(table_name, with_source(context.view, {kColumns.begin(), kColumns.end()})),
        context_(context),
        scope_(scope),
        ahead_(context, [&view = context.view](std::span<const ElementId> some) { view.load_properties(some); }) {
    elsewhere = left_out;
    rows_per_element = 30;
  }

  std::unique_ptr<Rows> open() override;
  [[nodiscard]] Context& context() const { return context_; }

  void expect(std::span<const ElementId> elements) override {
    std::vector<ElementId> wanted;
    std::ranges::copy_if(elements, std::back_inserter(wanted), [&](ElementId element) { return covers(element); });
    ahead_.need(wanted);
    expected_.resize(context_.view.capacity());
    for (const ElementId element : wanted) expected_[element] = true;
  }

  // Gives a bookmark for each value. Their serials number the values, each the same whatever the filters.
  void find(ElementId element, Filters filters, std::vector<Found>& out, std::vector<Bookmark>& marks) {
    if (!covers(element)) return;
    if (expected_.empty() || !expected_[element]) ahead_.need(element);
    first_serials_.resize(context_.view.capacity(), SIZE_MAX);
    const bool first_visit = first_serials_[element] == SIZE_MAX;
    if (first_visit) first_serials_[element] = counted_.size();
    size_t serial = first_serials_[element];
    offered_.clear();
    const auto wanted = [&](const PropertySet& set, const Property& property) {
      const bool passes = (set.kind == PropertySet::Kind::kAttributes) == (scope_ == Scope::kAttributes) &&
                          admits(filters, kName, property.name->text) && admits(filters, kSet, set.name->text);
      if (passes) offered_.push_back({&set, &property, element, static_cast<uint32_t>(serial)});
      ++serial;
      return passes;
    };
    find_stored(context_.view, element, wanted, out);
    // What is left after overriding is still in the order in which it was offered.
    for (const Bookmark& mark : offered_) {
      if (marks.size() == out.size()) break;
      const Found& next = out[marks.size()];
      if (next.name.data() != mark.property->name->text.data() || next.set.data() != mark.set->name->text.data() ||
          next.place != mark.property->place()) {
        continue;
      }
      marks.emplace_back(mark).inherited = next.origin == Found::Origin::kType ? 1 : 0;
    }
    if (!first_visit) return;
    counted_.resize(serial);
    add_set_flaws(context_.view, element, context_.answer.flaws);
  }

  Value value_of(const Found& found, size_t serial) {
    if (found.unfilled || found.redacted() || found.flaws.any()) count_doubt(found, serial);
    if (found.unfilled) return {};
    if (found.value.kind() == Value::Kind::kText) context_.gave_stored_text = true;
    return found.value;
  }

  void report() override {
    if (unfilled_ > 0) {
      context_.note(fmt::format(
          "Unfilled (a blank or placeholder), and so NULL: {} that the query read in {}, such as {}. count(value) "
          "leaves them out, count(*) does not, and `stored` has their text.",
          counted(unfilled_, "value"), name, example_));
    }
    if (redacted_ > 0) {
      context_.note(fmt::format("Redacted by the policy, and so NULL: {} that the query read in {}.",
                                counted(redacted_, "value"), name));
    }
  }

 private:
  [[nodiscard]] bool covers(ElementId element) const {
    return is_type_object(context_.view[element]) == (scope_ == Scope::kTypes);
  }

  // Each counts once, however often a statement comes back to it.
  void count_doubt(const Found& found, size_t serial) {
    if (counted_[serial]) return;
    counted_[serial] = true;
    context_.answer.flaws.add(found.flaws, found.place);
    if (found.redacted()) ++redacted_;
    if (!found.unfilled) return;
    ++unfilled_;
    // The first in the table, in whatever order it is read.
    if (serial > example_serial_) return;
    example_serial_ = serial;
    example_ = found.label() + "=" + in_quotes(plain_text(found.value.datum()));
  }

  Context& context_;
  Scope scope_;
  ReadAhead ahead_;
  std::vector<bool> expected_;
  std::vector<size_t> first_serials_;  // By ElementId.
  std::vector<bool> counted_;          // By serial.
  std::vector<Bookmark> offered_;
  size_t unfilled_ = 0;
  size_t redacted_ = 0;
  std::string example_;
  size_t example_serial_ = SIZE_MAX;
};

class PropertyRows final : public Rows {
 public:
  explicit PropertyRows(PropertyTable& table) : table_(table) {}

  size_t load(ElementId element, Filters filters) override {
    found_.clear();
    marks_.clear();
    returned_ = false;
    table_.find(element, filters, found_, marks_);
    return found_.size();
  }

  [[nodiscard]] Bookmark bookmark(size_t row) const override { return marks_[row]; }

  void return_to(const Bookmark& mark) override {
    const Found::Origin origin = mark.inherited != 0 ? Found::Origin::kType : Found::Origin::kOccurrence;
    found_.assign(1, found_in(*mark.set, *mark.property, origin));
    marks_.assign(1, mark);
    returned_ = true;
  }

  Value cell(size_t row, size_t column) override {
    const Found& found = found_[row];
    switch (column) {
      case kSet: return Value::of_text(found.set);
      case kName: return Value::of_text(found.name);
      case kValue: return table_.value_of(found, marks_[row].serial);
      case kUnit: return text_or_none(found.value.unit());
      case kOrigin: return Value::of_text(found.origin == Found::Origin::kType ? "type" : "occurrence");
      case kLine: return table_.context().line_of(marks_[row].element, found.place);
      case kKind: return Value::of_text(kind_of(found));
      case kStored: return found.redacted() ? Value::of_text(scratch_ = plain_text(found.value.datum())) : found.value;
      default: return source_cell(table_.context().view, found.place, column - kColumns.size());
    }
  }

  Value peek(size_t row, size_t column) override {
    if (column != kValue) return cell(row, column);
    return found_[row].unfilled ? Value() : found_[row].value;
  }

  // Rows of one set and name pass or fail a filter together, so their order among themselves is fixed.
  std::string key(size_t row) override {
    if (!returned_) return key_among_loaded(row);
    PropertyRows all(table_);
    all.load(marks_[row].element, {});
    const auto is_same = [&](const Bookmark& other) { return other.serial == marks_[row].serial; };
    return all.key_among_loaded(std::ranges::find_if(all.marks_, is_same) - all.marks_.begin());
  }

 private:
  [[nodiscard]] std::string key_among_loaded(size_t row) const {
    const Found& found = found_[row];
    const auto is_namesake = [&](const Found& other) {
      return other.name.data() == found.name.data() && other.set.data() == found.set.data();
    };
    return fmt::format("{}:{}:{}", found.set.size(), found.label(),
                       std::ranges::count_if(std::span(found_).first(row), is_namesake));
  }

  PropertyTable& table_;
  std::vector<Found> found_;
  std::vector<Bookmark> marks_;
  bool returned_ = false;  // To a bookmark, so that the element's other rows are missing.
  std::string scratch_;
};

std::unique_ptr<Rows> PropertyTable::open() { return std::make_unique<PropertyRows>(*this); }

}  // namespace

void add_property_tables(Context& context, Tables& tables) {
  tables.push_back(std::make_unique<PropertyTable>(
      context, "properties", Scope::kOccurrences,
      "Direct attributes such as OverallWidth are in `attributes`, and type objects in `type_properties`."));
  tables.push_back(std::make_unique<PropertyTable>(context, "type_properties", Scope::kTypes,
                                                   "It has only type objects: join it on elements.type_id."));
  tables.push_back(std::make_unique<PropertyTable>(context, "attributes", Scope::kAttributes,
                                                   "Properties and quantities are in `properties`."));
}

}  // namespace bimq::sqlite
