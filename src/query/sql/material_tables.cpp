#include "query/sql/table.hpp"

namespace bimq::sqlite {
namespace {

using Type = TableColumn::Type;

enum PartPosition : uint8_t {
  kIdColumn,
  kPositionColumn,
  kNameColumn,
  kThicknessColumn,
  kRoleColumn,
  kCategoryColumn,
  kPartNameColumn,
  kSetNameColumn,
  kFractionColumn,
  kProfileColumn,
  kOriginColumn,
  kOwnLineColumn,
};
constexpr auto kPartColumns = std::to_array<TableColumn>({{"id"},
                                                          {"position", Type::kInteger},
                                                          {"name"},
                                                          {"thickness", Type::kReal},
                                                          {"role"},
                                                          {"category"},
                                                          {"part_name"},
                                                          {"set_name"},
                                                          {"fraction", Type::kReal},
                                                          {"profile"},
                                                          {"origin"},
                                                          {"line", Type::kInteger}});

Value real_or_none(std::optional<double> number) { return number ? Value::of_real(*number) : Value(); }

class MaterialRows final : public Rows {
 public:
  MaterialRows(Context& context, bool layers_only, std::vector<bool>& visited)
      : context_(context), layers_only_(layers_only), visited_(visited) {}

  size_t load(ElementId element, Filters /*filters*/) override {
    element_ = element;
    parts_.clear();
    if (is_type_object(context_.view[element])) return 0;
    for (const MaterialPart& part : context_.view.materials(element)) {
      if (!visited_[element]) context_.answer.flaws.add(part.flaws, part.place);
      if (layers_only_ ? part.role == MaterialPart::Role::kLayer : !part.is_gap()) parts_.push_back(&part);
    }
    visited_[element] = true;
    return parts_.size();
  }

  Value cell(size_t row, size_t column) override {
    constexpr std::array kRoles = {"material", "layer", "constituent", "profile"};
    const MaterialPart& part = *parts_[row];
    switch (column) {
      case kPositionColumn: return Value::of_integer(static_cast<int64_t>(row) + 1);
      case kNameColumn: return text_or_none(part.name);
      case kThicknessColumn: return real_or_none(part.thickness);
      case kRoleColumn: return Value::of_text(kRoles.at(static_cast<size_t>(part.role)));
      case kCategoryColumn: return text_or_none(part.category);
      case kPartNameColumn: return text_or_none(part.part_name);
      case kSetNameColumn: return text_or_none(part.set_name);
      case kFractionColumn: return real_or_none(part.fraction);
      case kProfileColumn:
        context_.budget.off_the_clock([&] { scratch_ = context_.view.profile_name(part); });
        return text_or_none(scratch_);
      case kOriginColumn: return Value::of_text(context_.view.inherits_materials(element_) ? "type" : "occurrence");
      default: return place_cell(context_, element_, part.place, column - kOwnLineColumn);
    }
  }

 private:
  Context& context_;
  bool layers_only_;
  std::vector<bool>& visited_;
  ElementId element_ = kNoElement;
  std::vector<const MaterialPart*> parts_;
  std::string scratch_;
};

class MaterialTable final : public Table {
 public:
  MaterialTable(Context& context, bool layers_only)
      : Table(layers_only ? "layers" : "materials",
              with_source(context.view, {kPartColumns.begin(), kPartColumns.end()})),
        context_(context),
        layers_only_(layers_only) {
    elsewhere = layers_only ? "`materials` also has what is not layered. A type's are listed under its occurrences."
                            : "A type's materials are listed under its occurrences, and a whole's may be on its parts.";
  }

  std::unique_ptr<Rows> open() override {
    visited_.resize(context_.view.capacity());
    return std::make_unique<MaterialRows>(context_, layers_only_, visited_);
  }

 private:
  Context& context_;
  bool layers_only_;
  std::vector<bool> visited_;
};

}  // namespace

void add_material_tables(Context& context, Tables& tables) {
  for (const bool layers_only : {false, true}) tables.push_back(std::make_unique<MaterialTable>(context, layers_only));
}

}  // namespace bimq::sqlite
