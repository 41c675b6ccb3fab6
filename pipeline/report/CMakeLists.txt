# embed(FILE SYMBOL): writes SYMBOL.c, which defines the text of FILE as a C string.
function(embed file symbol)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1',\n" bytes "${hex}")
  file(CONFIGURE OUTPUT ${symbol}.c CONTENT "const char @symbol@[] = {\n@bytes@0};\n" @ONLY)
  target_sources(gridmill_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
endfunction()

add_library(gridmill_report STATIC
  chart.c html.c markup.c mosaic.c palette.c
  summary_fields.c table.c terminal.c)
embed(report.css report_style)
embed(report.js report_script)
target_link_libraries(gridmill_report PUBLIC gridmill_os PRIVATE gridmill_puzzles PNG::PNG m)
