foreach(part archive cgroup files lock options signals)
  gridmill_test(os_${part} SOURCES test_${part}.c ../support/scratch.c LIBRARIES gridmill_os)
endforeach()
# Mounting takes rights that a test may lack, so rename() is made to fail as it does at a mount.
target_link_options(test_os_files PRIVATE -Wl,--wrap=rename)

gridmill_test(os_inputs SOURCES test_inputs.c ../support/scratch.c LIBRARIES gridmill_run)

# It sets a limit on address space, of which a sanitizer maps far more.
if(NOT GRIDMILL_SANITIZE)
  gridmill_test(os_machine SOURCES test_machine.c LIBRARIES gridmill_os)
endif()
