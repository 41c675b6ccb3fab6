target_sources(libgridmill PRIVATE
  arrows.c cycles.c graph.c ledger.c list.c matching.c peel.c penalties.c plain.c plan.c record.c
  repair.c sat.c search.c task.c walk.c window.c)
