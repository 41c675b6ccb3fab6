# The program and the tests link this archive, in which every name can be reached. The libraries
# that are installed are made from its objects, in packaging/.
add_library(libgridmill STATIC)
set_target_properties(libgridmill PROPERTIES
  OUTPUT_NAME gridmill POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
# Public functions may then be inlined into their callers, as in a static build.
target_compile_options(libgridmill PRIVATE -fno-semantic-interposition)
if(GRIDMILL_SANITIZE MATCHES address)
  # The tests spend most of their time in the solvers.
  target_compile_options(libgridmill PRIVATE -O2)
endif()
target_include_directories(libgridmill
  PUBLIC ${PROJECT_SOURCE_DIR}/include
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(libgridmill PRIVATE m ZLIB::ZLIB)

add_subdirectory(base)
add_subdirectory(sat)
add_subdirectory(azul)
add_subdirectory(checkers)
add_subdirectory(sokoban)
