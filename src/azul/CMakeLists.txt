add_subdirectory(model)
add_subdirectory(bound)
add_subdirectory(improve)
add_subdirectory(search)
