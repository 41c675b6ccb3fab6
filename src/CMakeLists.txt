# The program and the tests link this archive, in which every name can be reached. The libraries
# that are installed are made from its objects, in packaging/.
add_library(libgridmill STATIC)
set_target_properties(libgridmill PROPERTIES
  OUTPUT_NAME gridmill POSITION_INDEPENDENT_CODE ON
  C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
# Public functions may then be inlined into their callers, as in a static build.
target_compile_options(libgridmill PRIVATE -fno-semantic-interposition)
target_include_directories(libgridmill
  PUBLIC ${PROJECT_SOURCE_DIR}/include
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(libgridmill PRIVATE ${CXX_RUNTIME} m ZLIB::ZLIB Threads::Threads)

# CaDiCaL takes options from the environment, and has no switch against that. So the library holds
# a copy of it in which getenv() is another function: see sat/cadical.c.
add_custom_command(OUTPUT cadical.o
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -u ccadical_init -o cadical.o ${CADICAL_LIBRARY}
  COMMAND ${CMAKE_OBJCOPY} --redefine-sym getenv=cadical_getenv cadical.o
  DEPENDS ${CADICAL_LIBRARY}
  VERBATIM)
target_sources(libgridmill PRIVATE cadical.o)
set_source_files_properties(sat/cadical.c PROPERTIES
  INCLUDE_DIRECTORIES ${CADICAL_INCLUDE_DIR}
  COMPILE_DEFINITIONS CADICAL_VERSION="${CADICAL_VERSION}"
  COMPILE_OPTIONS -fexceptions)

add_subdirectory(base)
add_subdirectory(sat)
add_subdirectory(azul)
add_subdirectory(checkers)
add_subdirectory(sokoban)
