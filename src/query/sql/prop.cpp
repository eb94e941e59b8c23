#include <boost/unordered/unordered_flat_set.hpp>
#include <map>

#include "base/text.hpp"
#include "query/fields/column.hpp"
#include "query/sql/functions.hpp"
#include "query/sql/read_ahead.hpp"

namespace bimq::sqlite {
namespace {

// A statement can make up field names from its rows, and a note for each would drown the answer.
constexpr size_t kReportedFields = 12;

struct Asked {
  Asked(Context& context, std::string_view spelling, bool with_notes)
      : field(context.view, spelling),
        ahead(context, [this](std::span<const ElementId> some) { field.load(some); }),
        reported(with_notes) {}

  Field field;
  ReadAhead ahead;
  bool reported;
  boost::unordered_flat_set<ElementId> elements;
};

class Prop {
 public:
  explicit Prop(Context& context) : context_(context) {}

  void call(sqlite3_context* call, Operands operands) {
    if (is_null(operands[1])) return;
    Asked& asked = resolve(text_of(operands[1]));
    if (is_null(operands[0])) return;
    const ElementId element = context_.element_named(text_of(operands[0]));
    if (element == kNoElement) {
      if (!std::exchange(met_stranger_, true)) {
        context_.note(
            fmt::format("prop() gave NULL for {}, which is no element's id.", in_quotes(text_of(operands[0]))));
      }
      return;
    }
    asked.ahead.need(element);
    if (asked.reported) asked.elements.insert(element);
    FlawTally ignored;  // report() meets them again.
    asked.field.find(element, found_, ignored);
    context_.budget.spend(1000);
    if (found_.empty() || found_[0].unfilled) return;
    const bool many = asked.field.built_in() != nullptr && asked.field.built_in()->many;
    if (found_[0].value.kind() == Value::Kind::kText) context_.gave_stored_text = true;
    give(call, many ? all_as_one(found_, scratch_) : found_[0].value);
  }

  // The same notes as any other primitive gives on a field.
  void report() const {
    for (const auto& [spelling, asked] : fields_) {
      if (asked.elements.empty()) continue;
      Selection selection{.elements = {asked.elements.begin(), asked.elements.end()}, .label = "asked by prop"};
      std::ranges::sort(selection.elements);
      Column(asked.field, selection.elements).report(selection, context_.answer);
    }
    if (fields_.size() > kReportedFields) {
      context_.answer.note("These notes cover the first {} of prop()'s {} fields.", kReportedFields, fields_.size());
    }
  }

 private:
  Asked& resolve(std::string_view spelling) {
    if (const auto known = fields_.find(spelling); known != fields_.end()) return known->second;
    context_.budget.hold(1024 + (4 * spelling.size()));
    return fields_.try_emplace(std::string(spelling), context_, spelling, fields_.size() < kReportedFields)
        .first->second;
  }

  Context& context_;
  std::map<std::string, Asked, std::less<>> fields_;
  std::vector<Found> found_;
  std::string scratch_;
  bool met_stranger_ = false;
};

}  // namespace

std::function<void()> define_prop(const Database& database, Context& context) {
  const auto prop = std::make_shared<Prop>(context);
  define(database, context, "prop", 2, std::bind_front(&Prop::call, prop));
  return [prop] { prop->report(); };
}

}  // namespace bimq::sqlite
