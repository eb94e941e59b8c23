#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/numbers.hpp"
#include "base/sha256.hpp"
#include "base/zip_writer.hpp"
#include "geometry/measured_box.hpp"
#include "geometry/space.hpp"
#include "render/check/failures.hpp"
#include "render/check/reports.hpp"
#include "render/markup.hpp"
#include "schema/global_id.hpp"

namespace bimq {
namespace {

using geometry::Vec3;
using RowSpan = std::span<const Datum* const>;

constexpr std::string_view kDeclaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
constexpr size_t kMostComponents = 1000;  // The standard advises no more in a viewpoint.

std::string guid_of(std::string_view text) {
  const std::string hash = sha256(text);
  return fmt::format("{}-{}-8{}-8{}-{}", hash.substr(0, 8), hash.substr(8, 4), hash.substr(13, 3), hash.substr(17, 3),
                     hash.substr(20, 12));
}

// A topic must have a date. The model's own keeps the report the same from run to run.
std::string date_of(const View& view) {
  static const RE2 kDate(R"(^([12]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3])(?::[0-5]\d){2}))");
  std::string date = "1980-01-01T00:00:00";
  RE2::PartialMatch(view.facts().header["time_stamp"].text(), kDate, &date);
  return date;
}

std::string vector_element(std::string_view name, const Vec3& vector) {
  const auto text = [](double number) { return format_real(round_significant(number, 10)); };
  return fmt::format("<{0}><X>{1}</X><Y>{2}</Y><Z>{3}</Z></{0}>", name, text(vector.x), text(vector.y), text(vector.z));
}

// From above and to one side, far enough to hold them all. None if they have no shapes, or those are withheld.
std::string camera_on(const View& view, std::span<const ElementId> elements) {
  if (view.withholds("Geometry.Box", false)) return {};
  view.load_measures(elements);
  geometry::Box box;
  for (const ElementId element : elements) {
    box.add(measured_box(view.measures(element)));
  }
  if (box.empty()) return {};
  const Vec3 direction = glm::normalize(Vec3(1, 1, -1));
  const double distance = std::max(box.diagonal(), 3.0);
  return fmt::format("  <PerspectiveCamera>{}{}{}<FieldOfView>60</FieldOfView></PerspectiveCamera>\n",
                     vector_element("CameraViewPoint", box.centre() - (direction * distance)),
                     vector_element("CameraDirection", direction),
                     vector_element("CameraUpVector", glm::normalize(Vec3(1, 1, 2))));
}

std::string viewpoint_of(const View& view, RowSpan rows, std::string_view guid) {
  std::string components;
  std::vector<ElementId> elements;
  for (const Datum* row : rows) {
    const std::string_view id = (*row)["id"].text();
    if (id.empty()) continue;
    components +=
        schema::is_global_id(id)
            ? fmt::format("      <Component IfcGuid=\"{}\"/>\n", id)
            : fmt::format("      <Component><AuthoringToolId>{}</AuthoringToolId></Component>\n", escape_markup(id));
    if (const ElementId element = element_of(view, *row); element != kNoElement) elements.push_back(element);
  }
  if (components.empty()) return {};
  const bool spaces = std::ranges::any_of(elements, [&](ElementId element) { return view[element].is_a("IfcSpace"); });
  return fmt::format(R"({0}<VisualizationInfo Guid="{1}">
  <Components>
    <ViewSetupHints SpacesVisible="{2}"/>
    <Selection>
{3}    </Selection>
    <Visibility DefaultVisibility="true"/>
    <Coloring><Color Color="D62728">
{3}    </Color></Coloring>
  </Components>
{4}</VisualizationInfo>
)",
                     kDeclaration, guid, spaces, components, camera_on(view, elements));
}

class Topics {
 public:
  Topics(const View& view, const Datum& reply) : view_(view), reply_(reply) {
    for (const ElementId project : view.of_class("IfcProject")) project_ += view[project].id;
  }

  // A topic keeps its id from one revision to the next, so that an issue tracker updates it.
  void add(RowSpan rows, std::string_view storey, size_t part) {
    const Datum& first = *rows.front();
    std::string title = fmt::format("{}: {}", first["specification"].text(), first["required"].text());
    if (!storey.empty()) title += fmt::format(" ({})", storey);
    const std::string guid =
        guid_of(fmt::format("{}\n{}\n{}\n{}", project_, plain_text(first["specification_index"]), title, part));
    std::string description;
    for (const Datum* row : rows) description += escape_markup(describe_failure(*row)) + '\n';
    for (const std::string& caveat : caveats_of(reply_)) description += '\n' + escape_markup(caveat);
    const std::string viewpoint_guid = guid_of(guid);
    const std::string viewpoint = viewpoint_of(view_, rows, viewpoint_guid);
    const std::string reference =
        fmt::format("  <Viewpoints Guid=\"{}\"><Viewpoint>viewpoint.bcfv</Viewpoint></Viewpoints>\n", viewpoint_guid);
    members.emplace_back(
        guid + "/markup.bcf",
        fmt::format(R"({}<Markup>
  <Header><File isExternal="true"><Filename>{}</Filename></File></Header>
  <Topic Guid="{}" TopicType="Error" TopicStatus="Open">
    <Title>{}</Title>
    <Index>{}</Index>
    <CreationDate>{}</CreationDate>
    <CreationAuthor>bimq</CreationAuthor>
    <Description>{}</Description>
  </Topic>
{}</Markup>
)",
                    kDeclaration, escape_markup(first["id"].is_null() ? view_.facts().name : first["source"].text()),
                    guid, escape_markup(title), ++count_, date_of(view_), description,
                    viewpoint.empty() ? "" : reference));
    if (!viewpoint.empty()) members.emplace_back(guid + "/viewpoint.bcfv", viewpoint);
  }

  std::vector<std::pair<std::string, std::string>> members = {
      {"bcf.version",
       fmt::format("{}<Version VersionId=\"2.1\"><DetailedVersion>2.1</DetailedVersion></Version>\n", kDeclaration)}};

 private:
  const View& view_;
  const Datum& reply_;
  std::string project_;
  size_t count_ = 0;
};

}  // namespace

std::string render_bcf(const View& view, const Datum& reply) {
  Topics topics(view, reply);
  for (const auto& [requirement, failures] : failures_by_requirement(reply)) {
    std::map<std::string_view, Failures> by_storey;
    for (const Datum* row : failures) by_storey[(*row)["storey_name"].text()].push_back(row);
    for (const auto& [storey, rows] : by_storey) {
      for (size_t first = 0; first < rows.size(); first += kMostComponents) {
        topics.add(std::span(rows).subspan(first, std::min(kMostComponents, rows.size() - first)), storey, first);
      }
    }
  }
  return zipped(topics.members);
}

}  // namespace bimq
