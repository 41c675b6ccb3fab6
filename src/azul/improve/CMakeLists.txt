target_sources(libgridmill PRIVATE
  local_search.c pairing.c peel.c penalties.c pieces.c repair.c)
