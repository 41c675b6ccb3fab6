# Here the example meets the project's warnings; the test builds it as a user would.
add_library(example_azul_bounds OBJECT ${PROJECT_SOURCE_DIR}/examples/azul_bounds.c)
target_link_libraries(example_azul_bounds PRIVATE gridmill::gridmill)

# A sanitized library links only into programs built the same way.
if(NOT GRIDMILL_SANITIZE)
  gridmill_pytest(install test_install.py)
  gridmill_pytest(setup test_setup.py)
endif()
