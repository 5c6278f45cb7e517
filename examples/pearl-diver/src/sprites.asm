; The sprite library, as | commands for BASIC.
    include "rsx.asm"
