# The scripts run none of our C, so a sanitizer has nothing to add.
if(NOT GRIDMILL_SANITIZE)
  foreach(script build check_layers setup slurm_profile)
    gridmill_pytest(scripts_${script} test_${script}.py)
  endforeach()
endif()
