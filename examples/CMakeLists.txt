# A project of its own, which builds against an installed libgridmill.
cmake_minimum_required(VERSION 3.18)
project(gridmill_examples LANGUAGES C)

find_package(gridmill 1.0 REQUIRED)

add_executable(azul_bounds azul_bounds.c)
target_link_libraries(azul_bounds PRIVATE gridmill::gridmill)
