add_library(gridmill_stages OBJECT
  answers.c bundle.c effort.c inputs.c stage.c verify.c)
target_link_libraries(gridmill_stages PUBLIC gridmill_engine)
