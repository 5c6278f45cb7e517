cpckit_tests(firmware_dos cpckit_workbench cpckit_amsdos ZLIB::ZLIB)
