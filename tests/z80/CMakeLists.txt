cpckit_tests(z80 cpckit_conformance z80ex)
