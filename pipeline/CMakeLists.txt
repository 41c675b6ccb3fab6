add_compile_definitions(GRIDMILL_VERSION="${PROJECT_VERSION}")

add_subdirectory(os)
add_subdirectory(store)
add_subdirectory(engine)
add_subdirectory(stages)
add_subdirectory(report)
add_subdirectory(puzzles)
add_subdirectory(cli)

add_executable(gridmill)
target_link_libraries(gridmill PRIVATE gridmill_cli)
