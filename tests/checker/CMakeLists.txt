add_library(checker_harness STATIC harness.c $<TARGET_OBJECTS:checker>)
target_include_directories(checker_harness PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(checker_harness PUBLIC test_support ZLIB::ZLIB)

foreach(suite rules meanings mutants certifier)
  gridmill_test(checker_${suite} SOURCES test_${suite}.c LIBRARIES checker_harness azul_oracle)
endforeach()
