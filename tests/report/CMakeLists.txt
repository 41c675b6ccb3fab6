gridmill_test(display SOURCES test_display.c LIBRARIES gridmill_os)
gridmill_test(page SOURCES test_page.c LIBRARIES gridmill_puzzles)
gridmill_test(pictures SOURCES test_pictures.c LIBRARIES gridmill_puzzles PNG::PNG)
gridmill_test(terminal SOURCES test_terminal.c LIBRARIES gridmill_puzzles)

gridmill_test(report_memory SOURCES test_memory.c LIBRARIES gridmill_puzzles)
target_link_options(test_report_memory PRIVATE LINKER:--wrap=realloc,--wrap=calloc)

if(NOT GRIDMILL_SANITIZE MATCHES thread)
  gridmill_pytest(watching test_watching.py)
  set_property(TEST watching APPEND PROPERTY
    ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/end_to_end)
endif()
