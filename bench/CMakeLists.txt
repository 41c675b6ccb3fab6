add_subdirectory(sokoban)
add_subdirectory(azul)
add_subdirectory(sat)
