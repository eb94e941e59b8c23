// Prints the doors of a model that have no fire rating, as JSON.
#include <bimq/bimq.hpp>
#include <iostream>

int main(int argc, char** argv) {
  try {
    const bimq::Engine engine;
    std::cout << engine.query("elements_by_property", {argv + 1, argv + argc},
                              R"({"type": "IfcDoor", "property": "FireRating", "op": "missing"})")
              << '\n';
  } catch (const bimq::QueryError& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
