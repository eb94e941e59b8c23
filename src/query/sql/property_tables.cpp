#include <boost/unordered/unordered_flat_set.hpp>

#include "base/text.hpp"
#include "query/fields/stored.hpp"
#include "query/sql/read_ahead.hpp"
#include "query/sql/table.hpp"

namespace bimq::sqlite {
namespace {

using Type = TableColumn::Type;

enum Position : uint8_t { kId, kSet, kName, kValue, kUnit, kOrigin, kLine, kKind, kStored };
constexpr auto kColumns = std::to_array<TableColumn>({{"id"},
                                                      {"pset"},
                                                      {"name"},
                                                      {"value", Type::kAny},
                                                      {"unit"},
                                                      {"origin"},
                                                      {"line", Type::kInteger},
                                                      {"kind"},
                                                      {"stored", Type::kAny}});

enum class Scope : uint8_t { kOccurrences, kTypes, kAttributes };

std::string_view kind_of(const Found& found) {
  constexpr std::array kNames = {"unfilled", "boolean", "integer", "real", "text", "list", "range", "redacted"};
  return found.unfilled ? "unfilled" : kNames.at(static_cast<size_t>(found.value.kind()));
}

class PropertyTable final : public Table {
 public:
  PropertyTable(Context& context, std::string_view table_name, Scope scope, std::string_view left_out)
      : Table(table_name, {kColumns.begin(), kColumns.end()}),
        context_(context),
        scope_(scope),
        ahead_(context, [&view = context.view](std::span<const ElementId> some) { view.load_properties(some); }) {
    elsewhere = left_out;
    rows_per_element = 30;
  }

  std::unique_ptr<Rows> open() override;

  void expect(std::span<const ElementId> elements) override {
    std::vector<ElementId> wanted;
    std::ranges::copy_if(elements, std::back_inserter(wanted), [&](ElementId element) { return covers(element); });
    ahead_.need(wanted);
    expected_.resize(context_.view.capacity());
    for (const ElementId element : wanted) expected_[element] = true;
  }

  void find(ElementId element, Filters filters, std::vector<Found>& out) {
    if (!covers(element)) return;
    if (expected_.empty() || !expected_[element]) ahead_.need(element);
    const auto wanted = [&](const PropertySet& set, const Property& property) {
      return (set.kind == PropertySet::Kind::kAttributes) == (scope_ == Scope::kAttributes) &&
             (filters.empty() ||
              (admits(filters, kName, property.name->text) && admits(filters, kSet, set.name->text)));
    };
    find_stored(context_.view, element, wanted, out);
    visited_.resize(context_.view.capacity());
    if (!visited_[element]) add_set_flaws(context_.view, element, context_.answer.flaws);
    visited_[element] = true;
  }

  Value value_of(ElementId element, const Found& found) {
    if (found.unfilled || found.redacted() || found.flaws.any()) count_doubt(element, found);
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
  void count_doubt(ElementId element, const Found& found) {
    if (!doubts_.emplace(element, found.set.data(), found.name.data()).second) return;
    context_.answer.flaws.add(found.flaws, found.place);
    if (found.redacted()) ++redacted_;
    if (found.unfilled && unfilled_++ == 0) example_ = found.label() + "=" + in_quotes(plain_text(found.value.datum()));
  }

  Context& context_;
  Scope scope_;
  ReadAhead ahead_;
  std::vector<bool> expected_;
  std::vector<bool> visited_;
  boost::unordered_flat_set<std::tuple<ElementId, const char*, const char*>> doubts_;
  size_t unfilled_ = 0;
  size_t redacted_ = 0;
  std::string example_;
};

class PropertyRows final : public Rows {
 public:
  explicit PropertyRows(PropertyTable& table) : table_(table) {}

  size_t load(ElementId element, Filters filters) override {
    element_ = element;
    found_.clear();
    table_.find(element, filters, found_);
    return found_.size();
  }

  Value cell(size_t row, size_t column) override {
    const Found& found = found_[row];
    switch (column) {
      case kSet: return Value::of_text(found.set);
      case kName: return Value::of_text(found.name);
      case kValue: return table_.value_of(element_, found);
      case kUnit: return text_or_none(found.value.unit());
      case kOrigin: return Value::of_text(found.origin == Found::Origin::kType ? "type" : "occurrence");
      case kLine: return line_of(found.place);
      case kKind: return Value::of_text(kind_of(found));
      default: return found.redacted() ? Value::of_text(scratch_ = plain_text(found.value.datum())) : found.value;
    }
  }

  // Rows of one set and name pass or fail a filter together, so their order among themselves is fixed.
  std::string key(size_t row) override {
    const Found& found = found_[row];
    const auto is_namesake = [&](const Found& other) {
      return other.name.data() == found.name.data() && other.set.data() == found.set.data();
    };
    return fmt::format("{}:{}:{}", found.set.size(), found.label(),
                       std::ranges::count_if(std::span(found_).first(row), is_namesake));
  }

 private:
  PropertyTable& table_;
  ElementId element_ = kNoElement;
  std::vector<Found> found_;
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
