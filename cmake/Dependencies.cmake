# The system libraries that gridmill builds on. Nothing is vendored or downloaded.

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(MINIZIP REQUIRED IMPORTED_TARGET minizip)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

# CaDiCaL ships neither a pkg-config nor a CMake file.
find_path(CADICAL_INCLUDE_DIR ccadical.h REQUIRED)
find_library(CADICAL_LIBRARY libcadical.a REQUIRED)
add_library(gridmill::cadical INTERFACE IMPORTED)
target_include_directories(gridmill::cadical INTERFACE "${CADICAL_INCLUDE_DIR}")
# Loading the shared C++ runtime would add a millisecond to every start: much, for a checkers board.
include(CheckLinkerFlag)
check_linker_flag(C -l:libstdc++.a HAVE_STATIC_CXX_RUNTIME)
if(HAVE_STATIC_CXX_RUNTIME AND NOT GRIDMILL_SANITIZE)
  set(cxx_runtime -l:libstdc++.a)
else()
  set(cxx_runtime stdc++)
endif()
target_link_libraries(gridmill::cadical INTERFACE "${CADICAL_LIBRARY}" ${cxx_runtime} m)
