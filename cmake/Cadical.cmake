# CaDiCaL, which ships neither a pkg-config nor a CMake file.

find_path(CADICAL_INCLUDE_DIR ccadical.h REQUIRED)
find_library(CADICAL_LIBRARY libcadical.a REQUIRED)

# Its own signature names no version: Debian's 1.5.3 says "sc2021". The source package's version
# does, and is the same on every processor. Without a package, the library's bytes stand in.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CADICAL_LIBRARY})
execute_process(COMMAND dpkg-query --search ${CADICAL_LIBRARY} OUTPUT_VARIABLE owner ERROR_QUIET)
if(owner MATCHES "^([^ ]+): ")
  execute_process(COMMAND dpkg-query --show "--showformat=\${source:Version}" ${CMAKE_MATCH_1}
                  OUTPUT_VARIABLE CADICAL_VERSION)
else()
  file(SHA256 ${CADICAL_LIBRARY} CADICAL_VERSION)
endif()

# Loading the shared C++ runtime would add a millisecond to every start: much, for a checkers board.
# So programs are linked as C, and name the runtime themselves.
set(CMAKE_CXX_LINKER_PREFERENCE_PROPAGATES OFF)
set(CMAKE_CXX_IMPLICIT_LINK_LIBRARIES "")
include(CheckLinkerFlag)
check_linker_flag(C -l:libstdc++.a HAVE_STATIC_CXX_RUNTIME)
if(HAVE_STATIC_CXX_RUNTIME AND NOT GRIDMILL_SANITIZE)
  set(CXX_RUNTIME -l:libstdc++.a)
else()
  set(CXX_RUNTIME stdc++)
endif()
