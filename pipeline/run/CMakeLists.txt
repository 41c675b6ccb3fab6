add_library(gridmill_run STATIC
  answer_names.c answers.c bundle.c input_names.c input_rule.c inputs.c phases.c publish.c
  stage.c start_from.c summary.c verify.c)
target_link_libraries(gridmill_run PUBLIC gridmill_engine PRIVATE m)
