# Each test_NAME.c pins one solver's records and answers, as the test golden_NAME.
file(GLOB sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  string(REPLACE test_ golden_ name ${name})
  gridmill_test(${name} SOURCES ${source} LIBRARIES PkgConfig::XXHASH)
endforeach()
