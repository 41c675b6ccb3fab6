add_library(gridmill_stages OBJECT
  answer_names.c answers.c bundle.c effort.c input_files.c input_names.c inputs.c stage.c verify.c)
target_link_libraries(gridmill_stages PUBLIC gridmill_engine)
