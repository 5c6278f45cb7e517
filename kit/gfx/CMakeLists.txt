find_package(pugixml REQUIRED)
cpckit_library(gfx cpckit_base cpckit_host PNG::PNG)
target_link_libraries(cpckit_gfx PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
