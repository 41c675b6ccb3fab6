target_sources(libgridmill PRIVATE
  alternating.c lns.c local_search.c pairing.c peel.c penalties.c repair.c)
