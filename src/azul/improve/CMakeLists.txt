target_sources(libgridmill PRIVATE
  alternating.c pairing.c peel.c penalties.c repair.c tile_walk.c walk.c)
