#include "query/exposure/telling_fields.hpp"

#include <algorithm>
#include <set>

#include "base/ascii.hpp"
#include "base/text.hpp"
#include "query/name_words.hpp"
#include "query/pattern.hpp"

namespace bimq::exposure {
namespace {

// Parts of words, in the languages that models are commonly written in. The last line has those that are also within
// custom, prism, enterprise, imported, scenario, scout and extender.
constexpr std::string_view kMoney =
    "cost|price|budget|invoice|payment|salary|kosten|preis|betrag|angebot|prijs|bedrag|kostnad|coût|prix|precio|"
    "prezzo|preço|koszt|hinta|цена|стоимост|価格|単価|费用|价格|造价|"
    R"(custo([^m]|$)|pris([^me]|e[rn]|$)|importe([^dr]|$)|\bcena|\bcout|(^|[^x])tender)";
constexpr std::string_view kPersonal =
    R"(owner|author|person|contact|email|\be mail|phone|occupant|tenant|(created|edited|modified) ?by|address|)"
    "eigentümer|mieter|bearbeiter|verfasser|ansprechp|telefon|adresse|eigenaar|huurder|propriétaire|locataire|"
    "propietario|inquilino";

// "Level 1" is not in "Level 10". A name as short as "1" has to be the whole text.
bool mentions(std::string_view text, std::string_view name) {
  if (name.size() < 3) return text == name;
  const auto joins = [&](size_t at) { return at < text.size() && (is_digit(text[at]) || is_letter(text[at])); };
  for (size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    if ((at == 0 || !joins(at - 1)) && !joins(at + name.size())) return true;
  }
  return false;
}

std::set<std::string_view> hidden_storey_names(const View& whole, const View& reduced) {
  std::set<std::string_view> names;
  for (const ElementId storey : whole.of_class("IfcBuildingStorey")) names.insert(whole[storey].name);
  for (const ElementId storey : reduced.of_class("IfcBuildingStorey")) names.erase(whole[storey].name);
  names.erase("");
  return names;
}

}  // namespace

Datum sensitive_fields(const FieldUses& exposed) {
  const Pattern money(kMoney);
  const Pattern personal(kPersonal);
  Datum rows = Datum::list();
  for (const auto& [field, use] : exposed) {
    const std::string words = join(name_words(label_of(field)), " ");
    const bool is_money = use.money || money.found_in(words);
    if (!is_money && !use.email && !personal.found_in(words)) continue;
    rows.push(Datum::object()
                  .set("field", label_of(field))
                  .set("looks", is_money ? "money-like" : "personal")
                  .set("values", use.values));
  }
  return rows;
}

Datum fields_naming_hidden_storeys(const View& whole, const View& reduced) {
  const std::set<std::string_view> hidden = hidden_storey_names(whole, reduced);
  std::map<std::pair<FieldName, std::string_view>, size_t> counts;
  for_each_value(reduced, [&](const FieldName& field, const Property& property) {
    const std::span<const Value> items = property.value.items();
    for (const Value& value : items.empty() ? std::span(&property.value, 1) : items) {
      if (value.text().empty()) continue;
      for (const std::string_view name : hidden) {
        if (mentions(value.text(), name)) ++counts[{field, name}];
      }
    }
  });
  Datum rows = Datum::list();
  for (const auto& [key, count] : counts)
    rows.push(Datum::object().set("field", label_of(key.first)).set("storey", key.second).set("values", count));
  return rows;
}

}  // namespace bimq::exposure
