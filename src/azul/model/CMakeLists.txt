target_sources(libgridmill PRIVATE
  arrows.c board.c cycles.c generate.c graph.c matching.c order.c plain.c record_text.c score.c
  solver.c split.c tiling.c twister.c)
