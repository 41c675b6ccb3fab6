# Here the C examples meet the project's warnings; the test builds them as a user would.
add_library(examples OBJECT
  ${PROJECT_SOURCE_DIR}/examples/azul_bounds.c ${PROJECT_SOURCE_DIR}/examples/azul_solve.c)
target_link_libraries(examples PRIVATE libgridmill)

# A sanitized library links only into programs built the same way.
if(NOT GRIDMILL_SANITIZE)
  gridmill_pytest(install test_install.py)
  gridmill_pytest(library test_library.py)
endif()
