# ThreadSanitizer needs malloc() to itself.
if(GRIDMILL_SANITIZE MATCHES thread)
  return()
endif()

add_library(failing_heap OBJECT heap.c)
target_include_directories(failing_heap PUBLIC ${PROJECT_SOURCE_DIR}/tests)
# It is called before a sanitizer has started.
target_compile_options(failing_heap PRIVATE -fno-sanitize=all)

gridmill_test(allocation_library SOURCES test_library.c LIBRARIES failing_heap ZLIB::ZLIB)

add_executable(gridmill_starved starve.c)
target_link_libraries(gridmill_starved PRIVATE gridmill_cli failing_heap)
gridmill_pytest(allocation_program test_program.py)
if(GRIDMILL_SANITIZE)
  set_property(TEST allocation_program APPEND PROPERTY ENVIRONMENT GRIDMILL_ALLOCATION_SAMPLE=3)
endif()
