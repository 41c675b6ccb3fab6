foreach(part journal journal_format machine scheduler search)
  gridmill_test(engine_${part} SOURCES test_${part}.c scratch.c LIBRARIES gridmill_engine)
endforeach()
