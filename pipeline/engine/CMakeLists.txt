add_library(gridmill_engine STATIC
  engine.c history.c progress.c resume.c scheduler.c search.c steps.c workload.c)
target_link_libraries(gridmill_engine PUBLIC gridmill_store PRIVATE OpenMP::OpenMP_C m)
