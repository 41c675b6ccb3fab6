target_sources(libgridmill PRIVATE
  agenda.c arrows.c census.c cores.c cycles.c faces.c formula.c graph.c independent.c ledger.c lemma.c
  list.c matching.c pairing.c peel.c penalties.c pieces.c plain.c plan.c proof.c prover.c
  record.c refuter.c repair.c sat.c search.c task.c trail.c walk.c window.c work.c)
