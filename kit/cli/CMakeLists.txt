cpckit_library(cli cpckit_command cpckit_host nlohmann_json::nlohmann_json)
foreach(part basic amsdos gfx asm firmware workbench debugger inspection loader project examples conformance
             bench dap inspector)
    if(TARGET cpckit_${part})
        target_link_libraries(cpckit_cli PUBLIC cpckit_${part})
    endif()
endforeach()

add_executable(cpckit main.cpp)
target_link_libraries(cpckit PRIVATE cpckit_cli)
set_target_properties(cpckit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
