foreach(part progress scheduler search)
  gridmill_test(engine_${part} SOURCES test_${part}.c ../support/scratch.c LIBRARIES gridmill_engine)
endforeach()
