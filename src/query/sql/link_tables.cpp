#include "base/sorted.hpp"
#include "query/sql/table.hpp"

namespace bimq::sqlite {
namespace {

using Type = TableColumn::Type;

// In the order of Relation.
constexpr std::array<std::string_view, kRelationKinds> kRelationNames = {
    "contains",      "aggregates", "nests",         "is_filled_by", "has_opening",
    "has_feature",   "has_port",   "is_type_of",    "groups",       "is_bounded_by",
    "connects_port", "connects",   "is_covered_by", "references",   "serves"};

class RelationRows final : public Rows {
 public:
  enum Position : uint8_t { kId, kRelation, kOther, kSide, kLine };

  explicit RelationRows(Context& context) : context_(context) {}

  size_t load(ElementId element, Filters filters) override {
    const ElementId other = one_other(filters);
    rows_.clear();
    for (size_t kind = 0; kind < kRelationKinds; ++kind) {
      if (!admits(filters, kRelation, kRelationNames[kind])) continue;
      const Links& links = context_.view.links(static_cast<Relation>(kind));
      // From the far end if that is known: a storey has thousands of links, and a wall a few.
      for (const Link& link : other != kNoElement ? links.to(other) : links.from(element)) {
        if (link.from == element && context_.view[link.to].listed) rows_.emplace_back(kind, &link);
      }
    }
    return rows_.size();
  }

  Value cell(size_t row, size_t column) override {
    constexpr std::array kSides = {"", "internal", "external"};
    const auto& [kind, link] = rows_[row];
    switch (column) {
      case kRelation: return Value::of_text(kRelationNames[kind]);
      case kOther: context_.latest = link->to; return Value::of_text(context_.id_of(link->to, scratch_));
      case kSide: return text_or_none(kSides.at(static_cast<size_t>(link->side)));
      default: return place_cell(context_, link->from, link->place, column - kLine);
    }
  }

  std::string key(size_t row) override {
    const auto& [kind, link] = rows_[row];
    return fmt::format("{}:{}:{}", kind, link->place.ref, context_.view[link->to].ref);
  }

 private:
  [[nodiscard]] ElementId one_other(Filters filters) const {
    for (const Filter& filter : filters) {
      if (filter.column == kOther && filter.texts.size() == 1) return context_.element_named(filter.texts[0]);
    }
    return kNoElement;
  }

  Context& context_;
  std::vector<std::pair<size_t, const Link*>> rows_;
  std::string scratch_;
};

class SystemRows final : public Rows {
 public:
  enum Position : uint8_t { kId, kSystem, kName, kType, kPredefinedType, kLine };

  explicit SystemRows(Context& context) : context_(context) {}

  size_t load(ElementId element, Filters /*filters*/) override {
    links_.clear();
    for (const Link& link : context_.view.links(Relation::kGroups).to(element)) {
      const auto is_same_group = [&](const Link* other) { return other->from == link.from; };
      if (context_.view[link.from].listed && std::ranges::none_of(links_, is_same_group)) links_.push_back(&link);
    }
    return links_.size();
  }

  Value cell(size_t row, size_t column) override {
    const Element& group = context_.view[links_[row]->from];
    switch (column) {
      case kSystem: return Value::of_text(context_.id_of(links_[row]->from, scratch_));
      case kName: return text_or_none(group.name.empty() ? group.long_name : group.name);
      case kType: return Value::of_text(group.ifc_class->name);
      case kPredefinedType: return text_or_none(group.predefined_type);
      default: return place_cell(context_, links_[row]->to, links_[row]->place, column - kLine);
    }
  }

 private:
  Context& context_;
  std::vector<const Link*> links_;
  std::string scratch_;
};

class ClassificationRows final : public Rows {
 public:
  enum Position : uint8_t { kId, kSystem, kCode, kName, kLine };

  explicit ClassificationRows(Context& context) : context_(context) {}

  size_t load(ElementId element, Filters /*filters*/) override {
    if (is_type_object(context_.view[element])) return 0;
    element_ = element;
    rows_ = context_.view.classifications(element);
    return rows_.size();
  }

  Value cell(size_t row, size_t column) override {
    switch (column) {
      case kSystem: return text_or_none(rows_[row].system);
      case kCode: return text_or_none(rows_[row].code);
      case kName: return text_or_none(rows_[row].name);
      default: return place_cell(context_, element_, rows_[row].place, column - kLine);
    }
  }

 private:
  Context& context_;
  ElementId element_ = kNoElement;
  std::vector<Classification> rows_;
};

// Its indexed column, if it has one, is the far end of a link.
template <typename Reader>
class LinkTable final : public Table {
 public:
  LinkTable(Context& context, std::string_view table_name, std::vector<TableColumn> table_columns)
      : Table(table_name, with_source(context.view, std::move(table_columns))), context_(context) {}

  std::unique_ptr<Rows> open() override { return std::make_unique<Reader>(context_); }

  std::optional<std::vector<ElementId>> candidates(const Filter& filter) override {
    std::vector<ElementId> found;
    for (const std::string& id : filter.texts) {
      if (const ElementId other = context_.element_named(id); other != kNoElement) add_linked(other, found);
    }
    std::erase_if(found, [&](ElementId element) { return !context_.view[element].listed; });
    sort_unique(found);
    return found;
  }

 private:
  void add_linked(ElementId other, std::vector<ElementId>& found) const {
    if constexpr (std::is_same_v<Reader, SystemRows>) {
      for (const Link& link : context_.view.links(Relation::kGroups).from(other)) found.push_back(link.to);
    } else {
      for (size_t kind = 0; kind < kRelationKinds; ++kind) {
        for (const Link& link : context_.view.links(static_cast<Relation>(kind)).to(other)) found.push_back(link.from);
      }
    }
  }

  Context& context_;
};

}  // namespace

void add_link_tables(Context& context, Tables& tables) {
  using Columns = std::vector<TableColumn>;
  constexpr TableColumn kLine = {"line", Type::kInteger};
  tables.push_back(std::make_unique<LinkTable<RelationRows>>(
      context, "relations", Columns{{"id"}, {"relation"}, {.name = "other_id", .indexed = true}, {"side"}, kLine}));
  tables.back()->elsewhere = "A row reads `id relation other_id`, as in: a storey contains a wall.";
  tables.push_back(std::make_unique<LinkTable<ClassificationRows>>(
      context, "classifications", Columns{{"id"}, {"system"}, {"code"}, {"name"}, kLine}));
  tables.push_back(std::make_unique<LinkTable<SystemRows>>(
      context, "systems",
      Columns{{"id"}, {.name = "system_id", .indexed = true}, {"name"}, {"type"}, {"predefined_type"}, kLine}));
}

}  // namespace bimq::sqlite
