foreach(part archive cgroup files lock machine options signals)
  gridmill_test(os_${part} SOURCES test_${part}.c ../support/scratch.c LIBRARIES gridmill_os)
endforeach()
if(GRIDMILL_SANITIZE)
  target_compile_definitions(test_os_machine PRIVATE SANITIZED)
endif()
# Mounting takes rights that a test may lack, so rename() is made to fail as it does at a mount.
target_link_options(test_os_files PRIVATE -Wl,--wrap=rename)

gridmill_test(os_inputs SOURCES test_inputs.c ../support/scratch.c LIBRARIES gridmill_stages)
