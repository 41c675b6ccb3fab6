add_library(libgridmill STATIC)
add_library(gridmill::gridmill ALIAS libgridmill)
set_target_properties(libgridmill PROPERTIES OUTPUT_NAME gridmill EXPORT_NAME gridmill)
target_include_directories(libgridmill
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(libgridmill PRIVATE gridmill::cadical m ZLIB::ZLIB Threads::Threads)

add_subdirectory(base)
add_subdirectory(sat)
add_subdirectory(azul)
add_subdirectory(checkers)
add_subdirectory(sokoban)
