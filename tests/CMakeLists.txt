pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

add_library(test_support STATIC support/formats.c support/main.c)
target_include_directories(test_support
  PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/pipeline)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC libgridmill PkgConfig::CHECK)

# gridmill_test(NAME SOURCES file... [LIBRARIES target...]): one Check program, run by CTest.
function(gridmill_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  add_executable(test_${name} ${ARG_SOURCES})
  set_target_properties(test_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(test_${name} PRIVATE test_support ${ARG_LIBRARIES})
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

# The system's Python comes first, because that is where the distribution puts pytest.
find_program(GRIDMILL_PYTHON python3 HINTS /usr/bin REQUIRED)

# gridmill_pytest(NAME FILE): one pytest file, which finds the program in $GRIDMILL.
function(gridmill_pytest name file)
  add_test(NAME ${name} COMMAND ${GRIDMILL_PYTHON} -B -m pytest -q -p no:cacheprovider
                                ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT GRIDMILL=$<TARGET_FILE:gridmill> TIMEOUT 900)
endfunction()

add_subdirectory(allocation)
add_subdirectory(base)
add_subdirectory(sat)
add_subdirectory(azul)
add_subdirectory(checker)
add_subdirectory(checkers)
add_subdirectory(fuzz)
add_subdirectory(golden)
add_subdirectory(report)
add_subdirectory(sokoban)
add_subdirectory(os)
add_subdirectory(store)
add_subdirectory(engine)
add_subdirectory(end_to_end)
add_subdirectory(toy)
add_subdirectory(install)
add_subdirectory(scripts)
