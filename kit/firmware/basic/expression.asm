; Expressions, by precedence climbing. A left operand waits on BASIC's stack as its type and five bytes.

OPERAND_SIZE    equ 6
BINDS_NOT       equ 4
BINDS_NEGATION  equ 10

; Reads an expression and converts it to type C. Changes DE, HL.
evaluate_as:
        push bc
        call evaluate
        pop bc
        jp to_type

; Reads an expression in brackets. Changes BC, DE, HL.
bracketed_argument:
        call expect_open
close_bracketed:
        call evaluate
        jp expect_close

; Reads an expression into `value`. Changes BC, DE, HL.
evaluate:
        ld b,0
; The same, stopping at an operator that binds no more tightly than B.
evaluate_above:
        push bc
        call operand
.operator:
        pop bc
        ld a,(iy+0)
        sub T_GREATER
        cp 16
        ret nc
        ld c,a
        add a,a
        add a,c
        ld hl,operators
        call add_a
        ld a,b
        cp (hl)
        ret nc
        push bc
        ld b,(hl)
        push hl
        call push_operand
        call advance
        call evaluate_above
        call pop_operand
        pop hl
        inc hl
        pop bc
        push bc
        call jump_indirect
        jr .operator

; An operator's routine finds its left operand at stack_top and its right in `value`. C is its row here.
operators:
        rept 6
        case 5, op_compare
        endr
        case 6, op_add
        case 6, op_subtract
        case 9, op_multiply
        case 9, op_divide
        case 11, op_power
        case 8, op_quotient
        case 3, op_and
        case 7, op_mod
        case 2, op_or
        case 1, op_xor

; Pushes `value` and its type. Changes DE, HL.
push_operand:
        ld a,OPERAND_SIZE
        call stack_reserve
        ex de,hl
        ld hl,value_type
        push bc
        ld bc,OPERAND_SIZE
        ldir
        pop bc
        ret

; Out: HL = the operand, now just above the stack.
pop_operand:
        ld a,OPERAND_SIZE
        jp stack_release

; Copies that operand to `value`. Changes DE, HL.
reload_operand:
        ld hl,(stack_top)
; The same for the operand at HL.
load_operand:
        ld a,(hl)
        inc hl
        jp load_five_bytes

operand:
        call at_statement_end
        jp c,operand_missing
        cp T_ZERO
        jp c,variable_operand
        cp ' '
        jr c,constant
        cp CHAR_QUOTE
        jp z,string_literal
        ld hl,0                         ; brackets and FN can nest without end
        add hl,sp
        ld a,h
        cp hi(MACHINE_STACK) - 2
        jp z,memory_full
        ld hl,.prefixes
        jp jump_by_token
.prefixes:
        case T_FUNCTION, function
        case '(', close_bracketed
        case T_MINUS, negation
        case T_FN, call_user_function
        case T_MID, fn_mid
        case T_NOT, complement
        case '@', address_of_variable
        case T_PLUS, operand
        case T_ERL, fn_erl
        db 0

negation:
        ld b,BINDS_NEGATION
        call evaluate_above
        jp negate_value

complement:
        ld b,BINDS_NOT
        call evaluate_above
        call to_integer
        inc hl
        call negate_hl
        jp set_integer

constant:
        call load_constant
        jp pass_token

; Loads the number at IY into `value`, without passing it. Changes BC, DE, HL.
load_constant:
        push iy
        pop hl
        ld a,(hl)
        inc hl
        ld c,TYPE_REAL
        cp T_REAL
        jp z,load_value
        call load_de
        cp T_LINE_ADDRESS
        jr nc,.line
        ex de,hl
        cp T_WORD
        jp nc,set_integer
        sub T_ZERO
        cp T_BYTE - T_ZERO
        jr nz,.byte
        ld a,l
.byte:  jp set_byte
.line:  call z,number_of_line_after
        ex de,hl
        jp set_unsigned

; Function codes come in three runs: of one argument, of none, and of several.
UNARY_FUNCTIONS equ &1E
FIRST_NULLARY   equ &40
NULLARY_FUNCTIONS equ 10
FIRST_GENERAL   equ &71
GENERAL_FUNCTIONS equ 15

function:
        ld a,(iy+0)
        cp UNARY_FUNCTIONS
        jr c,.unary
        sub FIRST_NULLARY
        cp NULLARY_FUNCTIONS
        ld hl,.nullary_routines
        jp c,advance_and_jump
        sub FIRST_GENERAL - FIRST_NULLARY
        cp GENERAL_FUNCTIONS
        jp nc,syntax_error
        push af
        call advance
        cp '('
        jp nz,syntax_error
        pop af
        ld hl,.general_routines
        call advance_and_jump
        jp expect_close
.unary: push af
        call advance
        call bracketed_argument
        pop af
        dec iy
        ld hl,.unary_routines
        jp advance_and_jump

.unary_routines:
        dw fn_abs, fn_asc, fn_atn, fn_chr, fn_cint, fn_cos, to_real, fn_exp
        dw fn_fix, fn_fre, fn_inkey, fn_inp, fn_int, fn_joy, fn_len, fn_log
        dw fn_log10, fn_lower, fn_peek, fn_remain, fn_sgn, fn_sin, fn_space, fn_sq
        dw fn_sqr, fn_str, fn_tan, fn_unt, fn_upper, fn_val
.nullary_routines:
        dw fn_eof, fn_err, fn_himem, fn_inkey_string, fn_pi, fn_rnd, fn_time, fn_xpos
        dw fn_ypos, fn_derr
.general_routines:
        dw fn_bin, fn_dec, fn_hex, fn_instr, fn_left, fn_max, fn_min, fn_pos
        dw fn_right, fn_round, fn_string, fn_test, fn_testr, fn_copychr, fn_vpos
