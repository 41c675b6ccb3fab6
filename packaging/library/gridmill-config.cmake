# For find_package(gridmill): defines the target gridmill::gridmill.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(ZLIB)

find_library(CADICAL_LIBRARY cadical)
if(NOT CADICAL_LIBRARY)
  set(gridmill_FOUND FALSE)
  set(gridmill_NOT_FOUND_MESSAGE "libgridmill needs CaDiCaL (on Debian, libcadical-dev)")
  return()
endif()
if(NOT TARGET gridmill::cadical)
  add_library(gridmill::cadical INTERFACE IMPORTED)
  target_link_libraries(gridmill::cadical INTERFACE "${CADICAL_LIBRARY}" stdc++ m)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/gridmill-targets.cmake")
