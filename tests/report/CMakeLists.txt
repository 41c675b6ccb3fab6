gridmill_test(display SOURCES test_display.c LIBRARIES gridmill_os)
gridmill_test(page SOURCES test_page.c LIBRARIES gridmill_puzzles)
gridmill_test(pictures SOURCES test_pictures.c LIBRARIES gridmill_puzzles PNG::PNG)
gridmill_test(terminal SOURCES test_terminal.c LIBRARIES gridmill_puzzles)
