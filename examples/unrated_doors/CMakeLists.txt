cmake_minimum_required(VERSION 3.25)
project(unrated_doors LANGUAGES CXX)

find_package(bimq 0.1 REQUIRED)
add_executable(unrated_doors main.cpp)
target_link_libraries(unrated_doors PRIVATE bimq::bimq)
