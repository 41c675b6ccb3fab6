gridmill_test(sat_cdcl SOURCES test_cdcl.c LIBRARIES cadical_peer)
gridmill_test(sat_trace SOURCES test_trace.c)
