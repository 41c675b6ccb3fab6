target_sources(libgridmill PRIVATE
  analyze.c cadical.c cardinality.c cdcl.c formula.c guard.cpp trace.c trail.c vsids.c)
