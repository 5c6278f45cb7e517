cpckit_library(firmware cpckit_host)
cpckit_embed(cpckit_firmware firmware_files ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/include/jumpblock.asm)
