# An object library, so that the tests can link programs that fail on demand or know other puzzles.
add_library(gridmill_cli OBJECT certify.c main.c merge.c run.c status.c verify.c)
target_link_libraries(gridmill_cli PUBLIC gridmill_puzzles)
