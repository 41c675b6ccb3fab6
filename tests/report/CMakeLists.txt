gridmill_test(pictures SOURCES test_pictures.c LIBRARIES gridmill_puzzles PNG::PNG)
gridmill_test(report SOURCES test_report.c LIBRARIES gridmill_puzzles)
