gridmill_test(sat_cdcl SOURCES test_cdcl.c)
