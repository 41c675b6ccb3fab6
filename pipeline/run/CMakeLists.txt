file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(gridmill_run STATIC ${sources})
target_link_libraries(gridmill_run PUBLIC gridmill_engine gridmill_report PRIVATE m)
