#include "model/joined/joined_model.hpp"

namespace bimq {

std::vector<Resource> JoinedModel::resources(schema::Term ifc_class) const {
  std::vector<Resource> all;
  const auto copy_all = [&](joining::Copier& copier) {
    for (uint32_t part = 0; part < parts_.size(); ++part) {
      for (Resource resource : Details::of(*parts_[part].model).resources(ifc_class)) {
        std::vector<Classification> classified(resource.classifications.begin(), resource.classifications.end());
        for (Classification& one : classified) one.place = joining::joined_place(part, one.place);
        resource.classifications = copier.writer().copy<Classification>(classified);
        resource.record.ref = joining::joined_ref(part, resource.record.ref);
        resource.sets = copier.copy(part, resource.sets);
        all.push_back(resource);
      }
    }
  };
  copiers_.lend(copy_all, arena_, names_);
  return all;
}

std::span<const std::string_view> JoinedModel::texts(Text kind, uint64_t ref) const {
  return Details::of(model_with(ref)).texts(kind, joining::own_ref(ref));
}

}  // namespace bimq
