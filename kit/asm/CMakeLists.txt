cpckit_library(asm cpckit_base cpckit_host cpckit_command)
target_link_libraries(cpckit_asm PRIVATE nlohmann_json::nlohmann_json)

# The build assembles the firmware with this, before cpckit itself can be linked.
add_executable(cpckit-asm main.cpp)
target_link_libraries(cpckit-asm PRIVATE cpckit_asm)
