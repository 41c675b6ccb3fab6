add_subdirectory(sokoban)
add_subdirectory(azul)
