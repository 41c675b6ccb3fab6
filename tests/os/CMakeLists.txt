foreach(part machine)
  gridmill_test(os_${part} SOURCES test_${part}.c ../support/scratch.c LIBRARIES gridmill_os)
endforeach()
