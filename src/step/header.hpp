#pragma once

#include <string>
#include <vector>

#include "step/segments.hpp"

namespace bimq::step {

// The HEADER section of an exchange file.
struct Header {
  std::vector<std::string> description;
  std::string name;
  std::string time_stamp;
  std::vector<std::string> authors;
  std::vector<std::string> organizations;
  std::string preprocessor;
  std::string originating_system;
  std::vector<std::string> schemas;
  Position end;  // After its ENDSEC.
};

// Whether the file starts as ISO 10303-21 text does.
bool is_exchange_file(const Bytes& file);

Header read_header(const Bytes& file);

}  // namespace bimq::step
