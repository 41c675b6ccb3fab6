foreach(part journal journal_format record_set)
  gridmill_test(store_${part} SOURCES test_${part}.c ../support/scratch.c LIBRARIES gridmill_store)
endforeach()
