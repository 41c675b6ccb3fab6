add_library(gridmill_os STATIC
  archive.c cgroup.c command.c console.c deflate.c display.c files.c folders.c json.c
  lock.c machine.c memory.c options.c path.c protect.c signals.c ticker.c tree.c)
target_include_directories(gridmill_os PUBLIC ${PROJECT_SOURCE_DIR}/pipeline)
target_link_libraries(gridmill_os
  PUBLIC libgridmill PkgConfig::JANSSON Threads::Threads
  PRIVATE OpenMP::OpenMP_C PkgConfig::LIBZIP ZLIB::ZLIB m)
