; Memory, ports, CALL and bar commands.

MOST_PARAMETERS equ 32
ROMS_OFF        equ &FF         ; as a far address's ROM byte

fn_peek:
        call to_word
        rst RAM_LAM
        jp set_byte

do_poke:
        call get_address
        call next_byte
        ld (de),a
        ret

fn_inp: call to_word
        ld b,h
        ld c,l
        in a,(c)
        jp set_byte

do_out: call get_port_and_byte
        out (c),a
        ret

do_wait:
        call get_port_and_byte
        ld d,a
        call accept_comma
        ld a,0
        call z,get_byte
        ld e,a
.wait:  in a,(c)
        xor e
        and d
        jr z,.wait
        ret

; Out: BC = a port, A = a byte. Changes DE.
get_port_and_byte:
        call get_address
        ld b,d
        ld c,e
        jp next_byte

do_bar_command:
        push iy
        pop hl
        inc hl
        inc hl
        push hl
        call pass_token
        pop hl
        push iy
        call KL_FIND_COMMAND
        pop iy
        jp nc,unknown_command
        jr call_far

do_call:
        call get_address
        ex de,hl
        ld c,ROMS_OFF
; Reads the parameters, and calls HL in the ROM C. The routine gets their number in A, the last in DE, and
; all of them at IX, last first. A string's parameter is its descriptor.
call_far:
        ld (far_address),hl
        ld a,c
        ld (far_address + 2),a
        ld (call_stack),sp
        ld b,MOST_PARAMETERS
.next:  call accept_comma
        jr nz,.call
        push bc
        call evaluate
        ld hl,(value)
        ld a,(value_type)
        cp TYPE_STRING
        call z,detach_parameter
        call nz,to_word
        pop bc
        push hl
        ex de,hl
        djnz .next
.call:  call expect_statement_end
        ld (call_text),iy
        ld hl,(call_text)
        ld ix,0
        add ix,sp
        ld a,(far_address + 2)
        ld c,a
        ld a,MOST_PARAMETERS
        sub b
        rst FAR_CALL
        dw far_address
        ld sp,(call_stack)
        ld iy,(call_text)
        jp clear_operands

; As detach_string. Out: zero.
detach_parameter:
        call detach_string
        xor a
        ret
