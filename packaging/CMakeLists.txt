# What `cmake --install` installs, in three components, and the .deb that CPack makes of each.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# gridmill_compress(FILE NAME): the build makes NAME.gz of FILE, the way Debian wants it.
function(gridmill_compress file name)
  add_custom_command(OUTPUT ${name}.gz
    COMMAND gzip -9 --no-name --stdout ${file} > ${name}.gz DEPENDS ${file} VERBATIM)
  add_custom_target(compressed_${name} ALL DEPENDS ${name}.gz)
endfunction()

# gridmill_install_manual(NAME): the man page NAME, from this build folder.
function(gridmill_install_manual name)
  gridmill_compress(${CMAKE_CURRENT_BINARY_DIR}/${name} ${name})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endfunction()

# gridmill_install_papers(PACKAGE COMPONENT): what every Debian package must carry.
gridmill_compress(${PROJECT_SOURCE_DIR}/CHANGELOG.md changelog)
function(gridmill_install_papers package component)
  set(place DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/${package} COMPONENT ${component})
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright ${place})
  install(FILES ${PROJECT_BINARY_DIR}/packaging/changelog.gz ${place})
endfunction()

# No mode is taken from the checkout, where it depends on someone's umask.
set(example_files PATTERN __pycache__ EXCLUDE PATTERN *.py PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# The program.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS gridmill gridmill-check)
install(DIRECTORY ../inputs DESTINATION ${CMAKE_INSTALL_DATADIR}/gridmill)
install(DIRECTORY ../pipeline/cluster DESTINATION ${CMAKE_INSTALL_DATADIR}/gridmill
        FILES_MATCHING PATTERN Snakefile PATTERN *.yaml)
install(PROGRAMS ../pipeline/cluster/slurm/job-status ../pipeline/cluster/slurm/job-cancel
        DESTINATION ${CMAKE_INSTALL_DATADIR}/gridmill/cluster/slurm)
install(FILES gridmill.bash RENAME gridmill
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# The manual, with all that it links to.
install(DIRECTORY ../docs ../examples TYPE DOC ${example_files})
install(FILES ../README.md ../CHANGELOG.md ../LICENSE TYPE DOC)
gridmill_install_papers(gridmill program)

configure_file(gridmill-check.1.in gridmill-check.1 @ONLY)
gridmill_install_manual(gridmill-check.1)

# gridmill's man page comes from running the program, which a cross build cannot do.
if(NOT CMAKE_CROSSCOMPILING)
  configure_file(gridmill.1.in gridmill.1.template @ONLY)
  add_custom_command(OUTPUT gridmill.1
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/make-manual $<TARGET_FILE:gridmill>
            gridmill.1.template gridmill.1
    DEPENDS gridmill make-manual ${CMAKE_CURRENT_BINARY_DIR}/gridmill.1.template
    VERBATIM)
  gridmill_install_manual(gridmill.1)
endif()

set(runtime_package libgridmill${PROJECT_VERSION_MAJOR})
add_subdirectory(library)

# The packages. dpkg-shlibdeps works out what the program and the shared library depend on.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The gridmill project")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/open-folders.cmake)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME gridmill)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
    "Works through a folder of grid puzzles on all cores, writes checked answers,
and goes on where it stopped.")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME ${runtime_package})
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION "The solvers as a shared C library.")
file(GENERATE OUTPUT triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_BINARY_DIR}/triggers)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libgridmill-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
    "${runtime_package} (= ${PROJECT_VERSION}), zlib1g-dev")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The headers of libgridmill, its static form, and examples.")
include(CPack)
