cmake_minimum_required(VERSION 3.18)
project(gridmill VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "Parallel batch solver for Azul, Bigger Sokoban and Winning Checkers")

option(GRIDMILL_TESTS "Build the tests (needs Check)" OFF)
option(GRIDMILL_BENCH "Build the benchmarks" OFF)
option(GRIDMILL_WERROR "Treat compiler warnings as errors" OFF)
set(GRIDMILL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(src)
add_subdirectory(pipeline)
add_subdirectory(packaging)
if(GRIDMILL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GRIDMILL_BENCH)
  add_subdirectory(bench)
endif()
