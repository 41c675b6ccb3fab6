# gridmill_fuzzer(NAME SOURCE [library...]): a libFuzzer program in the build that scripts/fuzz
# makes. Other builds only compile it, so that it cannot rot.
function(gridmill_fuzzer name source)
  if(GRIDMILL_SANITIZE MATCHES "fuzzer")
    add_executable(fuzz_${name} ${source})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
  else()
    add_library(fuzz_${name} OBJECT ${source})
  endif()
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support ${ARGN})
endfunction()

add_custom_target(fuzzers)
add_library(fuzz_support OBJECT fuzz.c)
target_link_libraries(fuzz_support PUBLIC test_support ZLIB::ZLIB)

foreach(format azul_board azul_order sokoban_grid checkers_board checkers_path)
  gridmill_fuzzer(${format} reader.c)
  string(TOUPPER ${format} constant)
  target_compile_definitions(fuzz_${format} PRIVATE FUZZED_FORMAT=${constant})
endforeach()
gridmill_fuzzer(azul_record azul_record.c)
