# What `cmake --install` installs, in two components, and the .deb that CPack makes of each.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The program.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS gridmill)
install(DIRECTORY ../inputs DESTINATION ${CMAKE_INSTALL_DATADIR}/gridmill)
install(DIRECTORY ../pipeline/cluster DESTINATION ${CMAKE_INSTALL_DATADIR}/gridmill
        FILES_MATCHING PATTERN Snakefile PATTERN *.yaml)
install(PROGRAMS ../pipeline/cluster/slurm/job-status
        DESTINATION ${CMAKE_INSTALL_DATADIR}/gridmill/cluster/slurm)
install(FILES gridmill.bash RENAME gridmill
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY ../docs TYPE DOC)
install(FILES ../README.md TYPE DOC OPTIONAL)

# CaDiCaL is linked statically, so its notice travels with the program. It goes in the same file,
# because slim images drop all else in /usr/share/doc.
file(READ ../LICENSE notices)
set(cadical_notice /usr/share/doc/libcadical-dev/copyright)
if(EXISTS ${cadical_notice})
  file(READ ${cadical_notice} notice)
  string(APPEND notices "\nThe program contains CaDiCaL:\n\n${notice}")
endif()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/copyright "${notices}")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/copyright TYPE DOC)

# The man page comes from running the program, which a cross build cannot do.
if(NOT CMAKE_CROSSCOMPILING)
  configure_file(gridmill.1.in gridmill.1.template @ONLY)
  add_custom_command(OUTPUT gridmill.1
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/make-manual $<TARGET_FILE:gridmill>
            gridmill.1.template gridmill.1
    DEPENDS gridmill make-manual ${CMAKE_CURRENT_BINARY_DIR}/gridmill.1.template
    VERBATIM)
  add_custom_target(manual ALL DEPENDS gridmill.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gridmill.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

# The library.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS libgridmill EXPORT gridmill-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../include/gridmill TYPE INCLUDE)
set(library_docs ${CMAKE_INSTALL_DATAROOTDIR}/doc/libgridmill-dev)
install(DIRECTORY ../examples DESTINATION ${library_docs})
install(FILES ../LICENSE RENAME copyright DESTINATION ${library_docs})

set(cmake_files ${CMAKE_INSTALL_LIBDIR}/cmake/gridmill)
install(EXPORT gridmill-targets NAMESPACE gridmill:: DESTINATION ${cmake_files})
write_basic_package_version_file(gridmill-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES gridmill-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/gridmill-config-version.cmake
        DESTINATION ${cmake_files})

file(RELATIVE_PATH include_from_lib
     "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
get_filename_component(cadical_folder "${CADICAL_LIBRARY}" DIRECTORY)
configure_file(gridmill.pc.in gridmill.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gridmill.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The packages. dpkg-shlibdeps works out what the program depends on.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The gridmill project")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME gridmill)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
    "Works through a folder of grid puzzles on all cores, writes checked answers,
and goes on where it stopped.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libgridmill-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "g++, libcadical-dev, zlib1g-dev")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The solvers as a static C library, with its headers.")
include(CPack)
