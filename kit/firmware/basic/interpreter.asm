; The loop that runs statements, and BASIC's own stack.

; Runs the statement at IY, and goes on from there.
run_statement:
        ld sp,MACHINE_STACK
        call execute
; In: IY at the end of a statement.
statement_done:
        ld a,(iy+0)
        dec a
        jr z,next_statement
        inc a
        jp nz,syntax_error
        ld a,(current_line + 1)
        or a
        jp z,ready
; In: IY at the byte before a line.
next_line:
        call open_line
        jr z,program_ended
        ld a,(trace_on)
        or a
        call nz,trace_line
; In: IY at the byte before a statement.
next_statement:
        ld (statement_start),iy
        ld hl,(stack_top)
        ld (statement_stack),hl
        ld a,h
        ld (program_linked),a
        call KL_POLL_SYNCHRONOUS
        jp c,serve_events
begin_statement:
        call advance
        jr run_statement

; Goes on at a line. In: HL = the byte before it.
enter_line:
        push hl
        pop iy
        jr next_line

program_ended:
        ld a,(handling_error)
        or a
        jp nz,resume_missing
        ld hl,0
        ld (cont_statement),hl
        jp end_program

; Makes the line after IY current. Out: zero at the end of the program; else IY at the byte before the
; line's tokens.
open_line:
        ld a,(iy+1)
        or (iy+2)
        ret z
        inc iy
        inc iy
        inc iy
        ld (current_line),iy
        inc iy
        ret

trace_line:
        ld a,'['
        call put_char
        call print_current_line
        ld a,']'
        jp put_char

; In: IY at a statement's first token.
execute:
        ld a,(iy+0)
        cp T_COLON + 1
        ret c
        cp T_ZERO
        jp c,do_let
        cp '|'
        jp z,do_bar_command
        sub T_AFTER
        cp T_LAST_STATEMENT + 1 - T_AFTER
        jp nc,syntax_error
        ld hl,statements
; Passes the token at IY and jumps to entry A of the table of addresses at HL. Changes DE.
advance_and_jump:
        ld e,a
        ld d,0
        add hl,de
        add hl,de
        call advance
; Jumps to the address at HL.
jump_indirect:
        call load_hl
jump_hl:
        jp (hl)

jump_bc:
        push bc
        ret

; Out: HL = the word at HL.
load_hl:
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret

; Passes the token at IY and jumps to its row of the `case` table at HL, which ends with a zero.
jump_by_token:
        call try_token
        jp syntax_error

; The same, but returns if no row matches. A row's routine returns to the caller's caller.
try_token:
        ld a,(hl)
        or a
        ret z
        inc hl
        cp (iy+0)
        jr z,.found
        inc hl
        inc hl
        jr try_token
.found: pop af
        call advance
        jr jump_indirect

do_tron:
        ld a,&FF
        skip_two_bytes
do_troff:
        ld a,0
        ld (trace_on),a
        ret

; BASIC's stack grows upwards. Each frame ends with its own length.

; Takes A bytes of it. Out: HL = the first. Keeps the other registers.
stack_reserve:
        push de
        ld hl,(stack_top)
        ld e,a
        ld d,0
        ex de,hl
        add hl,de
        ld (stack_top),hl
        ld a,l
        sub lo(stack_limit)
        ld a,h
        sbc a,hi(stack_limit)
        ex de,hl
        pop de
        ret c
        jp memory_full

; Gives A bytes back. Out: HL = the first. Keeps the other registers.
stack_release:
        ld hl,(stack_top)
        call subtract_a
        ld (stack_top),hl
        ret

; Drops every frame from HL upwards, for good.
set_stack_top:
        ld (stack_top),hl
        ld (statement_stack),hl
        ret

; Pushes IY and the current line. Changes DE, HL.
stack_position:
        push iy
        pop de
        call stack_word
stack_line:
        ld de,(current_line)
; Pushes DE. Changes HL.
stack_word:
        ld a,2
        call stack_reserve
        jp store_de

; Pushes A. Changes HL.
stack_byte:
        push af
        ld a,1
        call stack_reserve
        pop af
        ld (hl),a
        ret

; Loads IY and the current line from the two words at HL. Changes DE, HL.
restore_position:
        call load_de
        push de
        pop iy
; The same for the line alone.
restore_line:
        call load_de
        ld (current_line),de
        ret

; Out: DE = the word at HL, and HL past it. Keeps A and the flags.
load_de:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ret

; HL += A, or HL -= A. Both keep the other registers.
add_a:  add a,l
        ld l,a
        ret nc
        inc h
        ret
subtract_a:
        neg
        ret z
        dec h
        jr add_a

; Compares HL with DE, unsigned. Out: carry if HL is less; zero if they are equal.
compare_hl_de:
        ld a,h
        cp d
        ret nz
        ld a,l
        cp e
        ret

statements:
        dw do_after, do_auto, do_border, do_call, do_cat, do_chain, do_clear, do_clg
        dw do_closein, do_closeout, do_cls, do_cont, skip_data, do_def, do_defint, do_defreal
        dw do_defstr, do_deg, do_delete, do_dim, do_draw, do_drawr, do_edit, do_else
        dw do_end, do_ent, do_env, do_erase, do_error, do_every, do_for, do_gosub
        dw do_goto, do_if, do_ink, do_input, do_key, do_let, do_line, do_list
        dw do_load, do_locate, do_memory, do_merge, do_mid, do_mode, do_move, do_mover
        dw do_next, do_new, do_on, do_on_break, do_on_error_off, do_on_sq, do_openin, do_openout
        dw do_origin, do_out, do_paper, do_pen, do_plot, do_plotr, do_poke, do_print
        dw skip_remark, do_rad, do_randomize, do_read, do_release, skip_remark, do_renum, do_restore
        dw do_resume, do_return, do_run, do_save, do_sound, do_speed, do_stop, do_symbol
        dw do_tag, do_tagoff, do_troff, do_tron, do_wait, do_wend, do_while, do_width
        dw do_window, do_write, do_zone, KL_EVENT_DISABLE, KL_EVENT_ENABLE, do_fill, do_graphics, do_mask
        dw MC_WAIT_FLYBACK, do_cursor
