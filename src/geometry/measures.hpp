#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace bimq::geometry {

struct Body;

// How far a shape's figures can be trusted, from best to worst.
enum class Status : uint8_t {
  kExact,
  kApproximate,
  kOpen,         // It encloses no volume.
  kUnsupported,  // Some of it could not be built, or an opening could not be cut.
  kNone,         // There is no shape.
};

inline std::string_view name_of(Status status) {
  constexpr std::array kNames = {"exact", "approximate", "open", "unsupported", "none"};
  return kNames.at(static_cast<size_t>(status));
}

struct Quality {
  Status status = Status::kExact;
  std::string_view reason;  // Lives as long as the model.

  void lower_to(const Quality& other) {
    if (other.status > status) *this = other;
  }
};

// Thrown for a shape that cannot be built. It ends that shape, and not the call.
struct Unbuildable {
  std::string_view reason;
};

// What every shape is measured for, in metres and not rounded. Volumes and areas are sums over its solids.
struct Measures {
  Quality quality{Status::kNone};
  std::optional<double> volume;        // With openings cut.
  std::optional<double> gross_volume;  // Without.
  std::optional<double> surface_area;
  std::optional<double> axis_length;         // Along which it is swept, if all its solids are sweeps.
  std::optional<std::array<double, 6>> box;  // World min x, y, z, then max.
};

}  // namespace bimq::geometry
