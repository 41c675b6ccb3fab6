add_library(gridmill_engine STATIC
  batch.c campaign.c history.c progress.c scheduler.c search.c supervisor.c task.c)
target_link_libraries(gridmill_engine PUBLIC gridmill_store PRIVATE gridmill_report OpenMP::OpenMP_C m)
