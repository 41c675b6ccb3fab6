# gridmill-check links nothing else of this project. The tests call all but its main().
add_library(checker OBJECT account.c axioms.c board.c clauses.c export.c input.c source.c
                           verdict.c)
target_link_libraries(checker PUBLIC ZLIB::ZLIB)

add_executable(gridmill-check main.c)
target_link_libraries(gridmill-check PRIVATE checker)
