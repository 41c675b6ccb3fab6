target_sources(libgridmill PRIVATE
  anneal.c cross.c estimate.c lattice.c notation.c patch.c pieces.c polish.c population.c
  race.c refine.c ring.c serpentine.c sweep.c trail.c window.c)
