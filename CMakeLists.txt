cmake_minimum_required(VERSION 3.18)

# The version stands in version.h alone.
set(version_header "${CMAKE_CURRENT_SOURCE_DIR}/include/gridmill/version.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${version_header}")
file(STRINGS "${version_header}" version REGEX "^#define GM_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM version REPLACE ".* " "")
list(JOIN version . version)

project(gridmill VERSION ${version} LANGUAGES C
        DESCRIPTION "Parallel batch solver for Azul, Bigger Sokoban and Winning Checkers")

option(GRIDMILL_TESTS "Build the tests (needs Check and CaDiCaL)" OFF)
option(GRIDMILL_BENCH "Build the benchmarks (needs CaDiCaL)" OFF)
option(GRIDMILL_WERROR "Treat compiler warnings as errors" OFF)
set(GRIDMILL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(src)
add_subdirectory(checker)
add_subdirectory(pipeline)
add_subdirectory(packaging)
if(GRIDMILL_TESTS OR GRIDMILL_BENCH)
  include(cmake/Cadical.cmake)
endif()
if(GRIDMILL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GRIDMILL_BENCH)
  add_subdirectory(bench)
endif()
