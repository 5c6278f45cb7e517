cmake_minimum_required(VERSION 3.25)
project(cpckit VERSION 0.1.0 DESCRIPTION "Amstrad CPC 6128 emulator and game-dev kit" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(CPCKIT_TESTS "Build the tests" ON)
option(CPCKIT_WERROR "Treat warnings as errors" OFF)
option(CPCKIT_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(CPCKIT_FUZZ "Also build cpckit-fuzz; needs clang and CPCKIT_SANITIZE" OFF)

include(GNUInstallDirs)
include(cmake/targets.cmake)
include(cmake/embed.cmake)

find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# In the order of their dependencies.
foreach(folder
        emu/base emu/media emu/chips emu/machine emu/debug
        kit/host kit/command kit/basic kit/amsdos kit/gfx kit/runtime kit/asm kit/firmware kit/workbench
        basic-loader kit/project kit/debugger kit/inspection examples kit/conformance kit/bench kit/dap
        kit/inspector kit/cli packaging)
    add_subdirectory(${folder})
endforeach()

if(CPCKIT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
