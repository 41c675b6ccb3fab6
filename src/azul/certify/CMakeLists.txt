target_sources(libgridmill PRIVATE
  account.c axioms.c census.c certificate.c certifier.c counting.c refute.c trim.c)
