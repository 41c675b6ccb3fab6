target_sources(libgridmill PRIVATE
  analyze.c cardinality.c cdcl.c formula.c trace.c trail.c vsids.c)
