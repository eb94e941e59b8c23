#pragma once

#include "sources/gbxml/fields.hpp"
#include "sources/gbxml/ids.hpp"
#include "sources/gbxml/kinds.hpp"

namespace bimq::gbxml {

// Constructions and window types as type objects, with the constructions' layers and materials.
class Constructions {
 public:
  Constructions(Draft& draft, FieldReader& fields) : draft_(draft), fields_(fields) {}

  // A Construction or a WindowType.
  void add_type(const Node& node);
  void add_layer(const Node& node);
  void add_material(const Node& node);
  // For a Surface or an Opening, which may come before its type.
  void add_user(Draft::Handle element, const Kind& kind, const Node& node);
  void finish();

 private:
  struct Reference {
    std::string_view id;
    Place place;
    std::optional<double> fraction;  // Of a layer's area, if it is less than all.
  };
  struct Type {
    Draft::Handle element;
    std::optional<Property> transmittance;
    std::vector<Reference> layers;
    const Kind* used_as = nullptr;
    bool used_otherwise = false;
  };
  struct Layer {
    std::string_view name;
    std::vector<Reference> materials;
  };
  struct User {
    Draft::Handle element;
    const Kind* kind;
    std::string_view type_id;
    bool of_window_type;
  };

  std::vector<Reference> references(const Node& node, std::string_view child_name, std::string_view attribute);
  void link(const User& user);
  void classify(const Type& type);
  [[nodiscard]] std::vector<MaterialPart> parts_of(const Type& type) const;

  Draft& draft_;
  FieldReader& fields_;
  std::vector<Type> types_;
  std::vector<User> users_;
  Ids<size_t> constructions_;
  Ids<size_t> window_types_;
  Ids<Layer> layers_;
  Ids<MaterialPart> materials_;
};

}  // namespace bimq::gbxml
