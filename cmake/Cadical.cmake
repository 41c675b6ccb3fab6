# CaDiCaL is no part of the product: the tests and benchmarks hold the clause learner against it.
# It ships neither a pkg-config nor a CMake file.

find_path(CADICAL_INCLUDE_DIR ccadical.h REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)

add_library(cadical_peer STATIC tests/sat/cadical.c)
target_include_directories(cadical_peer PUBLIC src tests PRIVATE ${CADICAL_INCLUDE_DIR})
target_link_libraries(cadical_peer PUBLIC libgridmill PRIVATE ${CADICAL_LIBRARY} stdc++ m)
