add_library(azul_oracle STATIC oracle.c)
target_link_libraries(azul_oracle PUBLIC test_support)

foreach(suite methods bounds lookout patches plan search walk)
  gridmill_test(azul_${suite} SOURCES test_${suite}.c LIBRARIES azul_oracle)
endforeach()
