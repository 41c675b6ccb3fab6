target_sources(libgridmill PRIVATE
  census.c cores.c faces.c independent.c lookout.c oll.c packing.c proof.c prover.c window.c)
