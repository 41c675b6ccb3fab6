target_sources(libgridmill PRIVATE certificate.c certifier.c claims.c trim.c)
