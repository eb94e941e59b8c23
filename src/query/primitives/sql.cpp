#include "query/primitives/all.hpp"
#include "query/sql/run_sql.hpp"

namespace bimq {

Primitive sql() {
  return {.name = "sql",
          .description =
              "One SQLite SELECT. Tables, joined on id: "
              "elements(id,type,name,tag,storey_name,storey_elevation,long_name,predefined_type,type_name,family,"
              "space_name,material,type_id,container_id), which has types and systems too; "
              "properties(id,pset,name,value,unit,origin,line), with quantities and inherited values; "
              "attributes and type_properties alike; "
              "materials and layers(id,position,name,thickness,role,set_name); "
              "relations(id,relation,other_id,side): contains, aggregates, has_opening, is_filled_by, is_bounded_by, "
              "groups, connects...; "
              "classifications(id,system,code,name); systems(id,system_id,name,type). "
              "Functions: is_a(type,'IfcWall') with subtypes, prop(id,'FireRating') for any field, number(x), median, "
              "REGEXP, date (no 'now'). Numbers are SI, booleans 1/0, lists JSON, placeholders NULL. Select id to cite "
              "rows.",
          .example = "query='SELECT id, name, thickness FROM layers WHERE thickness < 0.02'",
          .parameters = {{.name = "query", .description = "The SELECT statement", .required = true}},
          .run = [](const View& view, const Arguments& arguments) { return run_sql(view, arguments.text("query")); }};
}

}  // namespace bimq
