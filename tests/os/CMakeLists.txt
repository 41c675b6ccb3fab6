foreach(part archive cgroup files lock machine options signals)
  gridmill_test(os_${part} SOURCES test_${part}.c ../support/scratch.c LIBRARIES gridmill_os)
endforeach()
# Mounting takes rights that a test may lack, so rename() is made to fail as it does at a mount.
target_link_options(test_os_files PRIVATE -Wl,--wrap=rename)

set(stages ${PROJECT_SOURCE_DIR}/pipeline/stages)
gridmill_test(os_inputs LIBRARIES gridmill_os
  SOURCES test_inputs.c ../support/scratch.c
          ${stages}/answer_names.c ${stages}/input_files.c ${stages}/input_names.c ${stages}/inputs.c)
