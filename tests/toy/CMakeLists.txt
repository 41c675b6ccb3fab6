# The whole program, with a registry that lists one puzzle more. It takes the real one's place.
add_executable(gridmill_toy registry.c toy.c)
target_link_libraries(gridmill_toy PRIVATE gridmill_cli)
gridmill_pytest(toy test_toy.py)
