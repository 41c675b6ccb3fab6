add_executable(bench_sat_versus versus.c)
target_link_libraries(bench_sat_versus PRIVATE cadical_peer)
target_link_options(bench_sat_versus PRIVATE
  LINKER:--wrap=gm_cdcl_init,--wrap=gm_cdcl_init_traced
  LINKER:--wrap=gm_cdcl_update,--wrap=gm_cdcl_grant,--wrap=gm_cdcl_solve)
