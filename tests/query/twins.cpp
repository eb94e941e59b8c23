#include "twins.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

#include "base/text.hpp"
#include "support/dice.hpp"
#include "support/models.hpp"

namespace bimq::test {
namespace {

using Refs = std::vector<int>;

std::string listed(const Refs& refs) { return refs.empty() ? "()" : fmt::format("(#{})", fmt::join(refs, ",#")); }

// Visible statements are numbered from 1 and come first. Withheld ones are numbered from 1000, so that a ref means the
// same in both twins, or is hidden in one and absent from the other.
class Builder {
 public:
  explicit Builder(const TwinRecipe& recipe)
      : open_(recipe.visible_seed), layout_(recipe.layout_seed), secret_(recipe.secret_seed) {}

  std::string build() {
    const int units = shown(fmt::format("IFCUNITASSIGNMENT((#{}))", shown("IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)")));
    const int project =
        shown(fmt::format("IFCPROJECT({},$,'Project','{}',$,'{}',$,$,#{})", id(open_), word(), word(), units));
    const int site =
        shown(fmt::format("IFCSITE({},$,'Site',$,$,$,$,$,$,({},0,0),(9,0,0))", id(open_), secret_.below(90)));
    const int building = shown(fmt::format("IFCBUILDING({},$,'Building','{}')", id(open_), word()));
    relate("IFCRELAGGREGATES", fmt::format("#{},(#{})", project, site));
    relate("IFCRELAGGREGATES", fmt::format("#{},(#{})", site, building));
    give(building, withheld_set("Pset_BuildingCommon", "NetFloorArea"));

    material_ = shown("IFCMATERIAL('Concrete')");
    hidden(fmt::format("IFCMATERIALPROPERTIES('Procurement',$,(#{}),#{})", hidden(number("UnitCost")), material_));
    Refs storeys = {add_visible_storey("Level 2"), add_visible_storey("Level 3")};
    for (uint64_t count = 1 + layout_.below(3); count > 0; --count) storeys.push_back(add_hidden_storey());
    relate("IFCRELAGGREGATES", fmt::format("#{},{}", building, listed(storeys)));
    relate("IFCRELASSIGNSTOGROUP",
           fmt::format("{},$,#{}", listed(walls_), shown(fmt::format("IFCSYSTEM({},$,'Shell')", id(open_)))));
    relate("IFCRELASSOCIATESMATERIAL", fmt::format("{},#{}", listed(walls_), material_));
    return shown_ + hidden_;
  }

 private:
  static std::string id(Dice& dice) { return fmt::format("'1{:021}'", dice.any()); }
  std::string word() { return fmt::format("secret{}", secret_.below(50)); }

  int shown(const std::string& statement) {
    shown_ += fmt::format("#{}={};\n", next_shown_, statement);
    return next_shown_++;
  }
  int hidden(const std::string& statement) {
    hidden_ += fmt::format("#{}={};\n", next_hidden_, statement);
    return next_hidden_++;
  }
  void relate(std::string_view keyword, const std::string& ends) {
    shown(fmt::format("{}({},$,'{}',$,{})", keyword, id(open_), word(), ends));
  }
  void relate_hidden(std::string_view keyword, const std::string& ends) {
    hidden(fmt::format("{}({},$,$,$,{})", keyword, id(secret_), ends));
  }
  void give(int element, int set) {
    relate_hidden("IFCRELDEFINESBYPROPERTIES", fmt::format("(#{}),#{}", element, set));
  }

  std::string number(std::string_view name) {
    const std::string value = secret_.one_in(5) ? "1.#INF" : fmt::format("{}.5", secret_.below(50));
    return fmt::format("IFCPROPERTYSINGLEVALUE('{}',$,IFCAREAMEASURE({}),$)", name, value);
  }
  std::string text(std::string_view name) {
    return fmt::format("IFCPROPERTYSINGLEVALUE('{}','{}',IFCLABEL('{}'),$)", name, word(),
                       secret_.one_in(4) ? "n/a" : word());
  }
  int withheld_set(std::string_view set, std::string_view property) {
    const Refs members = {hidden(number(property)), hidden(text(fmt::format("{}{}", property, layout_.below(3))))};
    return hidden(fmt::format("IFCPROPERTYSET({},$,'{}',$,{})", id(secret_), set, listed(members)));
  }

  // Visible, redacted and denied values side by side.
  int mixed_set(std::string_view name) {
    Refs members = {
        shown(fmt::format("IFCPROPERTYSINGLEVALUE('FireRating',$,IFCLABEL('EI{}'),$)", 30 * open_.below(4))),
        shown(fmt::format("IFCPROPERTYSINGLEVALUE('NetFloorArea',$,IFCAREAMEASURE({}.),$)", open_.below(20))),
        shown(text("Owner"))};
    for (uint64_t count = layout_.below(3); count > 0; --count) members.push_back(hidden(number("Unit Cost")));
    if (layout_.one_in(2)) {
      members.push_back(hidden(fmt::format("IFCCOMPLEXPROPERTY('Costing',$,'x',(#{}))", hidden(text("Supplier")))));
    }
    return shown(fmt::format("IFCPROPERTYSET({},$,'{}',$,{})", id(open_), name, listed(members)));
  }

  // An upright block about `centre`, as the ObjectPlacement and Representation of a product.
  std::string block(int (Builder::*add)(const std::string&), std::array<double, 3> centre, std::array<double, 3> size) {
    const auto place = [&](double x, double y, double z) {
      const int point = (this->*add)(fmt::format("IFCCARTESIANPOINT(({:.2f},{:.2f},{:.2f}))", x, y, z));
      return (this->*add)(fmt::format("IFCAXIS2PLACEMENT3D(#{},$,$)", point));
    };
    const int placement =
        (this->*add)(fmt::format("IFCLOCALPLACEMENT($,#{})", place(centre[0], centre[1], centre[2] - (size[2] / 2))));
    const int profile = (this->*add)(fmt::format("IFCRECTANGLEPROFILEDEF(.AREA.,$,$,{:.2f},{:.2f})", size[0], size[1]));
    const int position = place(0, 0, 0);
    const int up = (this->*add)("IFCDIRECTION((0.,0.,1.))");
    const int solid =
        (this->*add)(fmt::format("IFCEXTRUDEDAREASOLID(#{},#{},#{},{:.2f})", profile, position, up, size[2]));
    const int body = (this->*add)(fmt::format("IFCSHAPEREPRESENTATION($,'Body','SweptSolid',(#{}))", solid));
    return fmt::format("#{},#{}", placement, (this->*add)(fmt::format("IFCPRODUCTDEFINITIONSHAPE($,$,(#{}))", body)));
  }

  // A storey's room is 4 m square, with walls along its north side and a door in each.
  std::string visible_shape(std::string_view keyword) {
    if (keyword == "IFCSPACE") return block(&Builder::shown, {2, 2, floor_ + 1.5}, {4, 4, 3});
    if (keyword == "IFCDOOR") return block(&Builder::shown, {along_, 4.1, floor_ + 1}, {0.9, 0.1, 2});
    along_ += 1.3;
    return block(&Builder::shown, {along_, 4.1, floor_ + 1.5}, {1.3, 0.2, 3});
  }

  // In and around the visible rooms, where it would change whatever is derived from nearness.
  std::string hidden_shape() {
    const auto metres = [&](uint64_t most) { return static_cast<double>(1 + secret_.below(most)); };
    return block(&Builder::hidden, {metres(4), metres(7), floor_ + 1.5}, {metres(4), metres(4), metres(3)});
  }

  int visible_element(std::string_view keyword, std::string_view name) {
    std::string tail = ",$," + visible_shape(keyword);
    if (keyword != "IFCSPACE") tail += fmt::format(",'{}'", word());
    const int element = shown(
        fmt::format("{}({},$,'{} {}',/*{}*/'{}'{})", keyword, id(open_), name, open_.below(9), word(), word(), tail));
    relate("IFCRELDEFINESBYPROPERTIES",
           fmt::format("(#{}),#{}", element, mixed_set(fmt::format("Pset_{}Common", name))));
    if (layout_.one_in(2)) give(element, withheld_set("Pset_Tender", "FireRating"));
    return element;
  }

  int hidden_element(std::string_view keyword) {
    const std::string shape = hidden_shape();
    const int element = hidden(fmt::format("{}({},$,'{}',$,$,{})", keyword,
                                           secret_.one_in(4) ? last_visible_id_ : id(secret_), word(), shape));
    give(element, withheld_set(fmt::format("Pset_{}", word()), "FireRating"));
    return element;
  }

  int add_visible_storey(std::string_view name) {
    last_visible_id_ = id(open_);
    floor_ = static_cast<double>(open_.below(9));
    along_ = -0.6;
    const int storey =
        shown(fmt::format("IFCBUILDINGSTOREY({},$,'{}',$,$,$,$,$,$,{:.1f})", last_visible_id_, name, floor_));
    const int space = visible_element("IFCSPACE", "Space");
    relate("IFCRELAGGREGATES", fmt::format("#{},(#{})", storey, space));
    Refs contents;
    for (uint64_t count = 1 + open_.below(3); count > 0; --count) {
      const int wall = contents.emplace_back(walls_.emplace_back(visible_element("IFCWALL", "Wall")));
      const int door = contents.emplace_back(visible_element("IFCDOOR", "Door"));
      Refs sets = {mixed_set("Pset_DoorCommon")};
      if (layout_.one_in(2)) sets.push_back(withheld_set("Pset_Tender", "Bid"));
      const int type = shown(fmt::format("IFCDOORTYPE({},$,'Door type','{}',$,{})", id(open_), word(), listed(sets)));
      relate("IFCRELDEFINESBYTYPE", fmt::format("(#{}),#{}", door, type));
      relate("IFCRELSPACEBOUNDARY", fmt::format("#{},#{},$,.PHYSICAL.,.INTERNAL.", space, door));
      if (layout_.one_in(2))
        relate_hidden("IFCRELNESTS", fmt::format("#{},(#{})", wall, hidden_element("IFCFURNISHINGELEMENT")));
    }
    for (uint64_t count = layout_.below(3); count > 0; --count) contents.push_back(hidden_element("IFCFLOWTERMINAL"));
    relate("IFCRELCONTAINEDINSPATIALSTRUCTURE", fmt::format("{},#{}", listed(contents), storey));
    return storey;
  }

  int add_hidden_storey() {
    const int storey = hidden(fmt::format("IFCBUILDINGSTOREY({},$,'Level {}',$,$,$,$,$,$,{}.5)", id(secret_),
                                          20 + secret_.below(5), secret_.below(9)));
    const int wall = hidden_element("IFCWALL");
    const int space = hidden_element("IFCSPACE");
    const int type = hidden(fmt::format("IFCWALLTYPE({},$,'{}')", id(secret_), word()));
    const int other = hidden_element(secret_.pick(std::array{"IFCDOOR", "IFCSLAB", "IFCBEAM"}));
    relate_hidden("IFCRELCONTAINEDINSPATIALSTRUCTURE", fmt::format("(#{},#{},#9999),#{}", wall, other, storey));
    relate_hidden("IFCRELAGGREGATES", fmt::format("#{},(#{})", storey, space));
    relate_hidden("IFCRELDEFINESBYTYPE", fmt::format("(#{}),#{}", wall, type));
    relate_hidden("IFCRELCONNECTSELEMENTS", fmt::format("$,#{},#{}", walls_[0], wall));
    relate_hidden("IFCRELSPACEBOUNDARY", fmt::format("#{},#{},$,.PHYSICAL.,.EXTERNAL.", space, walls_[0]));
    relate_hidden("IFCRELASSOCIATESMATERIAL",
                  fmt::format("(#{}),#{}", other, hidden(fmt::format("IFCMATERIAL('{}')", word()))));
    relate_hidden("IFCRELASSIGNSTOGROUP",
                  fmt::format("(#{}),$,#{}", other, hidden(fmt::format("IFCSYSTEM({},$,'{}')", id(secret_), word()))));
    hidden(fmt::format("IFC{}(1.)", word()));
    hidden_element("IFCCOLUMN");  // On no storey.
    walls_.push_back(wall);
    return storey;
  }

  Dice open_;
  Dice layout_;
  Dice secret_;
  std::string shown_;
  std::string hidden_;
  int next_shown_ = 1;
  int next_hidden_ = 1000;
  int material_ = 0;
  double floor_ = 0;
  double along_ = 0;
  Refs walls_;
  std::string last_visible_id_;
};

constexpr std::string_view kWords =
    "IfcWall|IfcDoor|IfcSpace|IfcProduct|IfcElement|IfcBuildingStorey|IfcFlowTerminal|IfcBeam|IfcColumn|IfcTypeObject|"
    "IfcSystem|IfcBuilding|IfcObjectDefinition|IfcDor|Level 2|Level 3|Level|Level 20|Level 21|2|1|0|10|25.5|true|false|"
    "FireRating|FireRating0|NetFloorArea|Pset_DoorCommon|Pset_Tender|Pset_*|*|*.*|Pset_*.*|Owner|Own*|O*r|Unit "
    "Cost|Unit*|"
    "UnitCst|Supplier|Bid|Costing.Supplier|Attributes.*|Tag|T*g|Description|name|type|type_name|family|storey_name|"
    "space_name|material|system|zone|classification|Derived.IsExternal|Geometry.Volume|Geometry.FloorArea|Geometry."
    "Height|Geometry.Facing|secret|secret1|Wall|EI30|"
    "Concrete|"
    "n/a|[redacted]|.|1000|IfcWall, Pset_DoorCommon.FireRating=EI30|/.*/./.*/ *= secret|IfcElement, /.*/.FireRating != "
    "NULL|"
    "IfcElement, parent=/secret.*/|IfcProduct, group=/.*/|material=/secret.*/|IfcProduct, location=/Level.*/|"
    "SELECT * FROM elements|SELECT * FROM properties|SELECT * FROM materials|SELECT * FROM layers|SELECT * FROM "
    "relations|"
    "SELECT * FROM systems|SELECT * FROM classifications|SELECT rowid, id FROM elements|SELECT rowid FROM properties|"
    "SELECT count(*) FROM properties WHERE value LIKE 'secret1%' OR value > 25|SELECT id, prop(id, 'O*r') FROM "
    "elements|"
    "for i = 1, 1200 do print(pcall(bim.entity, i)) end|"
    "local t = {} for i = 1, 1200 do local x = bim.entity(i) t[#t + 1] = x and {id = x, x:attributes()} end return t|"
    "local t = {} for i = 1, 1200 do t[bim.element(i) or 0] = tostring({}) t[i] = {id = '#' .. i} end print(t) "
    "return table.move(t, 1, 1200, 1, {})|"
    "local t = {} for _, e in ipairs(bim.select('IfcRoot')) do t[#t + 1] = {id = e, e:psets(), e:materials(), "
    "e:related(nil, 3), e:get('*'), e:property('O*r'), e.type_name, e.system, e['Unit*']} end return t|"
    "for _, e in ipairs(bim.select('IfcObjectDefinition')) do print(e, e:properties(), e:attributes(), e:related()) "
    "end";

// Each has a kind of facet, as a requirement of several classes and as what a prohibition applies to.
std::vector<std::string> ids_words() {
  const auto text = [](std::string_view tag, std::string_view value) {
    return fmt::format("<{0}><simpleValue>{1}</simpleValue></{0}>", tag, value);
  };
  const auto like = [](std::string_view tag, std::string_view pattern) {
    return fmt::format("<{0}><xs:restriction><xs:pattern value='{1}'/></xs:restriction></{0}>", tag, pattern);
  };
  const std::array facets = {
      "<attribute>" + like("name", ".*") + like("value", "[^s].*") + "</attribute>",
      "<attribute>" + text("name", "Name") + text("value", "x") + "</attribute>",
      "<attribute>" + text("name", "Description") + like("value", "secret1.*") + "</attribute>",
      "<property>" + like("propertySet", ".*") + like("baseName", ".*") + text("value", "x") + "</property>",
      "<property>" + text("propertySet", "Pset_DoorCommon") + text("baseName", "FireRating") + "</property>",
      "<property>" + text("propertySet", "Pset_Tender") + text("baseName", "Supplier") + "</property>",
      "<material>" + like("value", "secret1.*") + "</material>",
      "<classification>" + like("value", "secret1.*") + like("system", ".*") + "</classification>",
      "<partOf><entity>" + like("name", "IFC.*") + like("predefinedType", ".*") + "</entity></partOf>"};
  std::string classes = "<name><xs:restriction>";
  for (const char* name : {"WALL", "DOOR", "DOORTYPE", "SPACE", "BUILDING", "SYSTEM", "MATERIAL", "PROPERTYSET"}) {
    classes += fmt::format("<xs:enumeration value='IFC{}'/>", name);
  }
  classes += "</xs:restriction></name>";
  std::vector<std::string> words;
  for (const std::string& facet : facets) {
    words.push_back(fmt::format(
        "<ids xmlns='http://standards.buildingsmart.org/IDS' xmlns:xs='http://www.w3.org/2001/XMLSchema'><info><title/>"
        "</info><specifications><specification name='a' ifcVersion='IFC4'><applicability><entity>{0}</entity>"
        "</applicability><requirements>{1}</requirements></specification><specification name='b' ifcVersion='IFC4'>"
        "<applicability maxOccurs='0'><entity>{0}</entity>{1}</applicability></specification></specifications></ids>",
        classes, facet));
  }
  return words;
}

}  // namespace

std::string twin_model(const TwinRecipe& recipe) { return ifc_text(Builder(recipe).build(), recipe.schema); }

std::string twin_policy(uint64_t variant) {
  const std::string scope = R"(
    [scope_storeys]
    names = ["Level 2", "Level 3"]
    [allow_types]
    types = ["IfcBuiltElement", "IfcSpace", "IfcBuildingStorey")" +
                            std::string(variant % 2 == 0 ? "]" : R"(, "IfcSystem", "IfcTypeObject", "IfcSite"])");
  constexpr std::array kFields = {R"(
    [deny_properties]
    properties = ["*Cost*", "Pset_Tender.*", "Attributes.Tag", "description"]
    [redact_properties]
    properties = ["*.Owner*"])",
                                  R"(
    [allow_properties]
    properties = ["Pset_*Common.FireRating", "NetFloorArea", "Owner"]
    [redact_properties]
    properties = ["owner", "tag"])",
                                  R"(
    [deny_properties]
    properties = ["Unit_Cost", "Costing", "pset tender.*", "Owner"]
    [redact_properties]
    properties = ["*.Description", "*.Tag", "*Cost*"]
    [max_results]
    limit = 7)"};
  return scope + kFields.at(variant % kFields.size());
}

std::vector<std::string> twin_words(const std::string& first, const std::string& second) {
  const std::vector<std::string_view> fixed = split(kWords, '|');
  std::set<std::string> words(fixed.begin(), fixed.end());
  for (std::string& rules : ids_words()) words.insert(std::move(rules));
  for (const std::string& text : {first, second}) {
    for (const std::string_view line : split(text, '\n')) {
      if (line.starts_with('#')) words.emplace(line.substr(0, line.find('=')));
      if (const size_t id = line.find("('1"); id != std::string_view::npos) words.emplace(line.substr(id + 2, 22));
    }
  }
  std::vector<std::string> all(fixed.begin(), fixed.end());
  for (const std::string& word : words) {
    if (std::ranges::count(fixed, word) == 0) all.push_back(word);
  }
  return all;
}

size_t twin_plain_word_count() { return split(kWords, '|').size(); }

}  // namespace bimq::test
