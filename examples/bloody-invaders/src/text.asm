; The line of scores and the banners, in the game's own letters. The font has one bit to a dot, and a dot is
; half a screen byte, so it serves both modes.

LETTER_WIDTH    equ 3           ; bytes
FIRST_LETTER    equ '0'
BLANK_LETTER    equ '@'
LABEL_COLOUR    equ 0           ; columns of TILE_TEXT
FIGURE_COLOUR   equ 1

STATUS_Y        equ 2
SCORE_X         equ 1
HISCORE_X       equ 21
WAVE_X          equ 49
LIVES_X         equ 73
BANNER_Y        equ FIELD_TOP+FIELD_HEIGHT/2-FONT_HEIGHT
BANNER_LETTERS  equ 11
BANNER_X        equ (SCREEN_ROW_BYTES-BANNER_LETTERS*LETTER_WIDTH)/2

font:           incbin "font.bin"

hiscore_text:   db "HI ",0
pause_text:     db " PAUSED ",0
wave_label:     db "WAVE",0
wave_text:      db "  WAVE "
wave_digits:    db "00  ",0
cleared_text:   db " WELL DONE ",0
game_over_text: db " GAME OVER ",0
blank_text:     db "           ",0

digits:         db "00000",0
letter_image:   ds LETTER_WIDTH*FONT_HEIGHT*2

; Draws the whole line of scores.
; Changes: AF, BC, DE, HL
show_status:
    ld hl,wave_label
    ld d,WAVE_X
    call print_label
    inc d
    ld a,(WAVE)
    ld b,2
    call print_small_number
    ld hl,(digits+3)
    ld (wave_digits),hl
    ld de,LIVES_X*256+STATUS_Y
    ld b,TILE_HEIGHT
    ld a,TILE_LIFE
    call show_tile
    call show_lives
    ; falls through

; Changes: AF, BC, DE, HL
show_score:
    ld hl,(SCORE)
    ld d,SCORE_X
    call print_score
    ld hl,hiscore_text
    ld d,HISCORE_X
    call print_label
    ld hl,(HISCORE)
    ; falls through

; In:      HL = a score, D = x
print_score:
    ld b,5
    jr print_number

; Changes: AF, BC, DE, HL
show_lives:
    ld a,(lives_left)
    ld d,LIVES_X+LETTER_WIDTH
    ld b,1
    ; falls through

; In:      A = a number, B = how many digits of it, D = x
print_small_number:
    ld l,a
    ld h,0
    ; falls through

; In:      HL = a number, B = how many digits of it, D = x
; Changes: AF, BC, DE, HL
print_number:
    push bc
    push de
    ld de,digits
    call format_number
    ex de,hl
    pop de
    pop bc
.back:
    dec hl
    djnz .back
    ld c,FIGURE_COLOUR
    jr print_status

; Hides the high score until the next show_score.
; Changes: AF, BC, DE, HL
show_pause:
    ld hl,pause_text
    ld d,HISCORE_X
    ; falls through

; In:      HL = text, D = x
print_label:
    ld c,LABEL_COLOUR
print_status:
    ld e,STATUS_Y
    ld b,1
    jr print_text

; Changes: AF, BC, DE, HL
hide_banner:
    ld hl,blank_text
    ; falls through

; Writes in tall letters across the middle of the field.
; In:      HL = text of BANNER_LETTERS letters
; Changes: AF, BC, DE, HL
show_banner:
    ld de,BANNER_X*256+BANNER_Y
    ld bc,2*256+FIGURE_COLOUR
    ; falls through

; In:      HL = text, ending in 0; D, E = x, y; B = screen lines to a line of the font; C = a _COLOUR
; Out:     D = the x after it
; Changes: AF, HL
print_text:
    ld a,(hl)
    or a
    ret z
    inc hl
    push hl
    push bc
    push de
    call paint_letter
    pop de
    push de
    call screen_address
    ld hl,letter_image
    call draw_opaque
    pop de
    pop bc
    pop hl
    rept LETTER_WIDTH
    inc d
    endr
    jr print_text

; Makes letter_image.
; In:      A = a capital, a digit or a space; B and C as for print_text
; Out:     B, C = its height and width
; Changes: AF, DE, HL
paint_letter:
    sub FIRST_LETTER
    jr nc,.in_font
    ld a,BLANK_LETTER-FIRST_LETTER
.in_font:
    ld e,FONT_HEIGHT
    call multiply
    ld de,font
    add hl,de
    push hl
    ld a,TILE_TEXT
    call tile_address
    ld a,c
    call add_hl_a
    ld (.colours),hl
    ld a,b
    ld (.stretch),a
    pop de
    ld hl,letter_image
    ld b,FONT_HEIGHT
.font_line:
    push bc
    push hl
.colours equ $+1
    ld hl,0
    ld a,(hl)
    ld (.colour),a
    inc hl
    inc hl
    ld (.colours),hl
    pop hl
.stretch equ $+1
    ld b,0
.screen_line:
    push bc
    ld a,(de)
    ld c,a
    ld b,LETTER_WIDTH
.byte:
    sla c                       ; each dot fills the byte, then the two halves are chosen from them
    sbc a,a
    ld (hl),a
    sla c
    sbc a,a
    xor (hl)
    push hl
    ld hl,left_dot
    or (hl)
    xor (hl)
    pop hl
    xor (hl)
.colour equ $+1
    and 0
    ld (hl),a
    inc hl
    djnz .byte
    pop bc
    djnz .screen_line
    inc de
    pop bc
    djnz .font_line
    ld a,(.stretch)
    ld e,FONT_HEIGHT
    call multiply
    ld b,l
    ld c,LETTER_WIDTH
    ret
