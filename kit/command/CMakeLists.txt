find_package(CLI11 REQUIRED)
cpckit_library(command cpckit_base)
target_link_libraries(cpckit_command PRIVATE CLI11::CLI11)
target_compile_definitions(cpckit_command PRIVATE CPCKIT_VERSION="${PROJECT_VERSION}")
