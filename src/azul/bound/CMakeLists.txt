target_sources(libgridmill PRIVATE
  account.c axioms.c cores.c counting.c faces.c facts.c independent.c joint.c ledger.c lookout.c
  packing.c proof.c prover.c refuter.c window.c)
