#pragma once

// Imperial units in SI, exact by definition.
namespace bimq {

inline constexpr double kInch = 0.0254;
inline constexpr double kFoot = 0.3048;
inline constexpr double kYard = 0.9144;
inline constexpr double kPound = 0.45359237;
inline constexpr double kBtu = 1055.05585262;  // The International Table's.
inline constexpr double kBtuPerHour = kBtu / 3600;

}  // namespace bimq
