#include "sources/ifc/synthetic.hpp"

#include <fmt/format.h>

#include <array>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace bimq::ifc {
namespace {

constexpr size_t kElementsPerStorey = 500;

constexpr std::string_view kStart = R"(ISO-10303-21;
HEADER;
FILE_DESCRIPTION(('Synthetic model'),'2;1');
FILE_NAME('synthetic.ifc','2027-01-01T00:00:00',(''),(''),'bimq','bimq','');
FILE_SCHEMA(('IFC4'));
ENDSEC;
DATA;
#1=IFCPROJECT('0000000000000000000001',$,'Synthetic',$,$,$,$,(#6),#2);
#2=IFCUNITASSIGNMENT((#3,#4,#5));
#3=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);
#4=IFCSIUNIT(*,.AREAUNIT.,$,.SQUARE_METRE.);
#5=IFCSIUNIT(*,.VOLUMEUNIT.,$,.CUBIC_METRE.);
#6=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#7,$);
#7=IFCAXIS2PLACEMENT3D(#8,$,$);
#8=IFCCARTESIANPOINT((0.,0.,0.));
#9=IFCDIRECTION((0.,0.,1.));
#10=IFCBUILDING('0000000000000000000002',$,'Tower',$,$,$,$,$,.ELEMENT.,$,$,$);
#11=IFCRELAGGREGATES('0000000000000000000003',$,$,$,#1,(#10));
)";

class Writer {
 public:
  void add_storey(size_t number, size_t elements) {
    const size_t storey = rooted("IFCBUILDINGSTOREY", "'Level {}',$,$,$,$,$,.ELEMENT.,{}.", number + 1, number * 3000);
    rooted("IFCRELAGGREGATES", "$,$,#10,(#{})", storey);
    std::vector<size_t> members(elements);
    for (size_t at = 0; at < elements; ++at) members[at] = add_element(at, number * 3000);
    rooted("IFCRELCONTAINEDINSPATIALSTRUCTURE", "$,$,(#{}),#{}", fmt::join(members, ",#"), storey);
  }

  std::string take_text() { return std::exchange(text_, {}); }

 private:
  size_t add_element(size_t number, size_t elevation) {
    constexpr auto kKinds = std::to_array<std::array<std::string_view, 3>>({{"IFCWALL", "Wall", "$"},
                                                                            {"IFCDOOR", "Door", "$,$,$,$,$"},
                                                                            {"IFCWINDOW", "Window", "$,$,$,$,$"},
                                                                            {"IFCSLAB", "Slab", "$"}});
    const auto& [keyword, kind, rest] = kKinds.at(number % kKinds.size());
    const size_t length = 800 + (random_() % 4000);
    const size_t point = plain("IFCCARTESIANPOINT", "({}.,{}.,{}.)", number % 25 * 5000, number / 25 * 5000, elevation);
    const size_t placement = plain("IFCLOCALPLACEMENT", "$,#{}", plain("IFCAXIS2PLACEMENT3D", "#{},$,$", point));
    const size_t profile = plain("IFCRECTANGLEPROFILEDEF", ".AREA.,$,$,{}.,200.", length);
    const size_t solid = plain("IFCEXTRUDEDAREASOLID", "#{},#7,#9,2500.", profile);
    const size_t body = plain("IFCSHAPEREPRESENTATION", "#6,'Body','SweptSolid',(#{})", solid);
    const size_t shape = plain("IFCPRODUCTDEFINITIONSHAPE", "$,$,(#{})", body);
    const size_t element = rooted(keyword, "'{}-{}',$,$,#{},#{},$,{}", kind, next_id_, placement, shape, rest);

    const size_t rating =
        plain("IFCPROPERTYSINGLEVALUE", "'FireRating',$,IFCLABEL('EI{}'),$", 30 * (1 + (random_() % 4)));
    const size_t external =
        plain("IFCPROPERTYSINGLEVALUE", "'IsExternal',$,IFCBOOLEAN(.{}.),$", random_() % 4 == 0 ? 'T' : 'F');
    const size_t properties = rooted("IFCPROPERTYSET", "'Pset_{}Common',$,(#{},#{})", kind, rating, external);
    const size_t volume = plain("IFCQUANTITYVOLUME", "'NetVolume',$,$,{:.4f},$", static_cast<double>(length) * 5e-4);
    const size_t quantities = rooted("IFCELEMENTQUANTITY", "'Qto_{}BaseQuantities',$,$,(#{})", kind, volume);
    for (const size_t set : {properties, quantities})
      rooted("IFCRELDEFINESBYPROPERTIES", "$,$,(#{}),#{}", element, set);
    return element;
  }

  template <typename... Args>
  size_t plain(std::string_view keyword, fmt::format_string<Args...> attributes, Args&&... args) {
    text_ += fmt::format("#{}={}({});\n", next_id_, keyword, fmt::format(attributes, std::forward<Args>(args)...));
    return next_id_++;
  }

  template <typename... Args>
  size_t rooted(std::string_view keyword, fmt::format_string<Args...> attributes, Args&&... args) {
    constexpr std::string_view kDigits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$";
    std::string id(22, '0');
    for (char& digit : id) digit = kDigits[random_() % (&digit == id.data() ? 4 : kDigits.size())];
    return plain(keyword, "'{}',$,{}", id, fmt::format(attributes, std::forward<Args>(args)...));
  }

  std::string text_;
  size_t next_id_ = 12;
  std::mt19937_64 random_;  // The standard fixes its sequence.
};

}  // namespace

void write_synthetic(size_t elements, const std::function<void(std::string_view)>& append) {
  append(kStart);
  Writer writer;
  for (size_t done = 0; done < elements; done += kElementsPerStorey) {
    writer.add_storey(done / kElementsPerStorey, std::min(kElementsPerStorey, elements - done));
    append(writer.take_text());
  }
  append("ENDSEC;\nEND-ISO-10303-21;\n");
}

}  // namespace bimq::ifc
