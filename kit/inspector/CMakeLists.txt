pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.18)
find_package(imgui CONFIG QUIET GLOBAL)
if(NOT TARGET imgui::imgui)
    pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET GLOBAL imgui)
    add_library(imgui::imgui ALIAS PkgConfig::IMGUI)
endif()
find_path(CPCKIT_FONT_FOLDER DejaVuSansMono.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu truetype TTF DOC "The folder of the DejaVu fonts")

cpckit_library(inspector cpckit_debugger cpckit_inspection cpckit_conformance cpckit_amsdos cpckit_basic cpckit_examples)
target_link_libraries(cpckit_inspector PRIVATE imgui::imgui PkgConfig::SDL2 nlohmann_json::nlohmann_json)
target_compile_definitions(cpckit_inspector PRIVATE CPCKIT_FONT_FOLDER="${CPCKIT_FONT_FOLDER}"
                           CPCKIT_VERSION="${PROJECT_VERSION}")
# The panels are many and small, and spend most of their compile time in the same headers.
set_target_properties(cpckit_inspector PROPERTIES UNITY_BUILD ON)
if(NOT CMAKE_UNITY_BUILD)
    set_target_properties(cpckit_inspector PROPERTIES UNITY_BUILD_BATCH_SIZE 14)
endif()
