# The shared and the static libgridmill. Both export the names in include/gridmill/ and no other.

set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# The objects are joined in one, whose hidden names can then be made local.
add_custom_command(OUTPUT gridmill.o
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o joined.o
          -Wl,--whole-archive $<TARGET_FILE:libgridmill>
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden joined.o gridmill.o
  DEPENDS libgridmill
  VERBATIM)
add_custom_target(gridmill_object DEPENDS gridmill.o)

foreach(kind STATIC SHARED)
  string(TOLOWER gridmill_${kind} library)
  add_library(${library} ${kind} ${CMAKE_CURRENT_BINARY_DIR}/gridmill.o)
  add_dependencies(${library} gridmill_object)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME gridmill LINKER_LANGUAGE C)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE m ZLIB::ZLIB)
endforeach()
set_target_properties(gridmill_static PROPERTIES EXPORT_NAME gridmill)
set_target_properties(gridmill_shared PROPERTIES
  EXPORT_NAME shared VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
add_library(gridmill::gridmill ALIAS gridmill_static)
add_library(gridmill::shared ALIAS gridmill_shared)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS gridmill_static gridmill_shared EXPORT gridmill-targets
        LIBRARY COMPONENT runtime NAMELINK_COMPONENT library)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/gridmill TYPE INCLUDE)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples
        DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/libgridmill-dev ${example_files})
gridmill_install_papers(libgridmill-dev library)
gridmill_install_papers(${runtime_package} runtime)

set(cmake_files ${CMAKE_INSTALL_LIBDIR}/cmake/gridmill)
install(EXPORT gridmill-targets NAMESPACE gridmill:: DESTINATION ${cmake_files})
write_basic_package_version_file(gridmill-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES gridmill-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/gridmill-config-version.cmake
        DESTINATION ${cmake_files})

file(RELATIVE_PATH include_from_lib
     "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(gridmill.pc.in gridmill.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gridmill.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
