# A project of its own, which builds against an installed libgridmill.
cmake_minimum_required(VERSION 3.18)
project(gridmill_examples LANGUAGES C CXX)

find_package(gridmill 1.1 REQUIRED)

add_executable(azul_solve azul_solve.c)
target_link_libraries(azul_solve PRIVATE gridmill::shared)

add_executable(azul_deadline azul_deadline.cpp)
target_link_libraries(azul_deadline PRIVATE gridmill::shared)

# gridmill::gridmill is the static library.
add_executable(azul_bounds azul_bounds.c)
target_link_libraries(azul_bounds PRIVATE gridmill::gridmill)
