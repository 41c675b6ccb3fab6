add_library(gridmill_store STATIC
  journal.c journal_format.c key.c record.c record_set.c settings.c manifest.c migrate.c proofs.c)
target_link_libraries(gridmill_store PUBLIC gridmill_os PRIVATE PkgConfig::XXHASH ZLIB::ZLIB)
