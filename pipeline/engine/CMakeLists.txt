add_library(gridmill_engine STATIC
  archive.c batch.c campaign.c console.c deflate.c derived.c files.c history.c journal.c
  journal_format.c json.c key.c lock.c machine.c progress.c record.c scheduler.c search.c
  settings.c signals.c supervisor.c task.c)
target_include_directories(gridmill_engine PUBLIC ${PROJECT_SOURCE_DIR}/pipeline)
target_link_libraries(gridmill_engine
  PUBLIC libgridmill PkgConfig::JANSSON Threads::Threads
  PRIVATE OpenMP::OpenMP_C PkgConfig::MINIZIP PkgConfig::XXHASH ZLIB::ZLIB m)
