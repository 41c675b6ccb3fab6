# gridmill_embed(TARGET FILE...): gives TARGET the text of each file as a C string, named after its
# path from the current folder: toy/view.css becomes toy_view_css.
function(gridmill_embed target)
  foreach(file IN LISTS ARGN)
    get_filename_component(file ${file} ABSOLUTE)
    file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${file})
    string(MAKE_C_IDENTIFIER ${name} symbol)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1',\n" bytes "${hex}")
    file(CONFIGURE OUTPUT ${symbol}.c CONTENT "const char @symbol@[] = {\n@bytes@0};\n" @ONLY)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  endforeach()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(gridmill_report STATIC ${sources})
gridmill_embed(gridmill_report report.css report.js)
target_link_libraries(gridmill_report PUBLIC gridmill_os PRIVATE PNG::PNG m)
