#include "query/sql/functions.hpp"
#include "query/sql/table.hpp"

namespace bimq::sqlite {
namespace {

using Type = TableColumn::Type;

constexpr size_t kLineColumn = 2;

// A column is a built-in field, a link to another element, or has a function of its own.
struct Source {
  TableColumn column;
  const BuiltIn* field = nullptr;
  ElementId Element::* link = nullptr;
  Value (*read)(const View& view, ElementId element, std::string& scratch) = nullptr;
};

Value ref(const View& view, ElementId element, std::string& scratch) {
  return Value::of_text(scratch = ref_text(view, view[element].ref));
}
Value file(const View& view, ElementId element, std::string& /*scratch*/) {
  return Value::of_text(view.origin_of(view[element].ref).file->name);
}
Value class_name(const View& view, ElementId element, std::string& /*scratch*/) {
  return Value::of_text(view[element].ifc_class->name);
}
Value global_id(const View& view, ElementId element, std::string& /*scratch*/) {
  return Value::of_text(view[element].id);
}
Value elevation(const View& view, ElementId element, std::string& /*scratch*/) {
  const ElementId storey = view[element].is_a("IfcBuildingStorey") ? element : view[element].storey;
  const std::optional<double> height = storey != kNoElement ? view.elevation(storey) : std::nullopt;
  return height ? Value::of_real(*height) : Value();
}

const std::vector<Source>& sources() {
  static const std::vector<Source> kSources = [] {
    std::vector<Source> all = {{.column = {"id"}},
                               {.column = {.name = "ref", .indexed = true}, .read = ref},
                               {.column = {"line", Type::kInteger}},
                               {.column = {"source"}, .read = file},
                               {.column = {.name = "type", .indexed = true}, .read = class_name}};
    const auto add_field = [&](const BuiltIn& field) {
      const auto is_there = [&](const Source& source) { return source.column.name == field.name; };
      // Those with a set, such as Derived.IsExternal, are computed and may be costly: prop() gives them.
      if (field.computed() || std::ranges::any_of(all, is_there)) return;
      all.push_back({.column = {.name = field.name, .indexed = true}, .field = &field});
    };
    for (const char* first : {"name", "tag", "storey"}) add_field(*find_built_in(first));
    for (const BuiltIn& field : built_ins()) add_field(field);
    all.insert(all.end(), {{.column = {"storey_elevation", Type::kReal}, .read = elevation},
                           {.column = {.name = "type_id", .indexed = true}, .link = &Element::type},
                           {.column = {.name = "storey_id", .indexed = true}, .link = &Element::storey},
                           {.column = {.name = "space_id", .indexed = true}, .link = &Element::space},
                           {.column = {.name = "container_id", .indexed = true}, .link = &Element::parent},
                           {.column = {.name = "global_id", .indexed = true}, .read = global_id}});
    return all;
  }();
  return kSources;
}

class ElementRows final : public Rows {
 public:
  explicit ElementRows(Context& context) : context_(context) {}

  size_t load(ElementId element, Filters /*filters*/) override {
    element_ = element;
    return 1;
  }

  Value cell(size_t /*row*/, size_t column) override {
    const View& view = context_.view;
    if (column == kLineColumn) return context_.line_of(element_, view[element_].place());
    if (column == sources_.size()) return text_or_none(view.origin_of(view[element_].ref).sheet);
    const Source& source = sources_[column];
    if (source.read != nullptr) return source.read(view, element_, scratch_);
    if (source.link != nullptr) {
      const ElementId other = view[element_].*source.link;
      if (other == kNoElement || !view[other].listed) return {};
      context_.latest = other;
      return Value::of_text(context_.id_of(other, scratch_));
    }
    found_.clear();
    source.field->find(view, element_, found_);
    if (found_.empty()) return {};
    if (source.field->many) return all_as_one(found_, scratch_);
    if (!found_[0].set.empty() && !std::exchange(noted_stand_in_, true)) {
      context_.note(fmt::format("{} stands in as {} on elements that have none.", found_[0].name, source.column.name));
    }
    return found_[0].value;
  }

 private:
  Context& context_;
  std::span<const Source> sources_ = sources();
  ElementId element_ = kNoElement;
  std::vector<Found> found_;
  std::string scratch_;
  bool noted_stand_in_ = false;
};

class ElementTable final : public Table {
 public:
  explicit ElementTable(Context& context) : Table("elements", {}), context_(context) {
    for (const Source& source : sources()) columns.push_back(source.column);
    if (context.view.has_sheets()) columns.push_back({"sheet"});
    rows_per_element = 1;
  }

  std::unique_ptr<Rows> open() override { return std::make_unique<ElementRows>(context_); }

 private:
  Context& context_;
};

}  // namespace

void add_element_table(Context& context, Tables& tables) { tables.push_back(std::make_unique<ElementTable>(context)); }

}  // namespace bimq::sqlite
