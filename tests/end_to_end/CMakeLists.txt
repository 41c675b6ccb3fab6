add_executable(gridmill_faulty faults.c)
target_link_libraries(gridmill_faulty PRIVATE gridmill_cli)
target_link_options(gridmill_faulty PRIVATE
  LINKER:--wrap=write,--wrap=fsync,--wrap=rename,--wrap=fcntl64,--wrap=posix_spawn)

if(GRIDMILL_SANITIZE MATCHES thread)
  gridmill_pytest(races test_races.py)
  set_tests_properties(races PROPERTIES LABELS races)
  # The OpenMP runtime is not instrumented. It reports its barriers through its Archer tool instead.
  set_property(TEST races APPEND PROPERTY ENVIRONMENT TSAN_OPTIONS=ignore_noninstrumented_modules=1)
  return()
endif()

foreach(part
    batch best_known changes commands damage faults for_scripts inspect layouts memory mistakes official_files
    one_batch one_door optimal points pool progress released_folders released_state
    run_lengths shards sokoban start_from stopping user_files
    walkthrough)
  gridmill_pytest(end_to_end_${part} test_${part}.py)
endforeach()
