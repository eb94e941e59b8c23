#pragma once

#include <string>
#include <vector>

#include "workspace/workspace.hpp"

namespace bimq {

// The models in a folder and the folders within it, to be read one at a time. None is held open.
struct Portfolio {
  struct Member {
    std::string name;  // Its path from the folder.
    std::string path;
  };

  std::vector<Member> members;       // By name. One that cannot be opened is among them.
  std::vector<std::string> remarks;  // What is not, and why.
};

// Of a file, just that. What is under the folder `left_out` is not looked at.
Portfolio find_portfolio(const Workspace& workspace, const std::string& path, const std::string& left_out);

}  // namespace bimq
