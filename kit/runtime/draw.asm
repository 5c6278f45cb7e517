; Drawing images. Every draw_ routine here is called alike:
;
; In:      HL = image, DE = screen address, B, C = height, width (neither 0)
; Out:     HL = the byte after the image
; Changes: AF, BC, DE
;
; The image must lie wholly on the screen; clip.asm is for one that may not. A plain image is its bytes,
; line after line. A masked image has a mask before each byte, whose set bits keep the background.

    ifused draw_opaque
OPAQUE_RUN      equ 16          ; the widest line that is copied by LDIs, which are faster than LDIR

; Copies a plain image to the screen.
draw_opaque:
    push hl
    ld a,OPAQUE_RUN
    sub c
    jr c,.too_wide
    add a,a
    add a,lo(.run)
    ld l,a
    adc a,hi(.run)
    sub l
    ld h,a
.start:
    ld (.entry),hl
    pop hl
    ld a,b
    inc a
    jr .next
.too_wide:
    ld a,c
    ld (.width),a
    neg
    ld (.rest),a
    ld hl,.wide_line
    jr .start
.wide_line:
.width equ $+1
    ld bc,0
    ldir
.rest equ $+1
    ld bc,SCREEN_LINE_STEP-1
    jr .step
.run:
    rept OPAQUE_RUN
    ldi                         ; also counts BC down to the distance to the next line
    endr
.step:
    ex de,hl
    add hl,bc
    bit 6,h
    jr z,.wrap
.stepped:
    ex de,hl
.next:
    ld bc,SCREEN_LINE_STEP
    dec a
.entry equ $+1
    jp nz,.run
    ret
.wrap:
    ld bc,ROW_WRAP
    add hl,bc
    jr .stepped
draw_opaque_end:
    endif

; The loops of a routine that has to look at each byte. The code for one byte stands UNROLLED times between
; the two macros, and each line jumps into the middle of it so as to end after its last byte.
UNROLLED        equ 4

    macro begin_bytes code_size
    xor a
    sub c
    and UNROLLED-1              ; bytes that the first time round skips
    push bc
    ld c,a
    rept code_size-1
    add a,c
    endr
    pop bc
    ld (.skip),a
    ld a,c
    add a,UNROLLED-1
    rra
    srl a
    ld (.rounds),a
    ld c,b
.line:
    push de
.rounds equ $+1
    ld b,0
.skip equ $+1
    jr .bytes
.bytes:
    endm

    macro end_bytes
    djnz .bytes
    pop de
    ld a,d
    add a,hi(SCREEN_LINE_STEP)
    ld d,a
    add a,a
    call p,wrap_row
    dec c
    jr nz,.line
    ret
    endm

    ifused draw_xor
; Mixes a plain image into the screen. Drawn again in the same place, it gives the background back.
draw_xor:
    begin_bytes 5
    rept UNROLLED
    ld a,(de)
    xor (hl)
    ld (de),a
    inc hl
    inc de
    endr
    end_bytes
draw_xor_end:
    endif

    ifused draw_masked
; Cuts the mask's hole in the background with AND, and fills it with OR.
draw_masked:
    begin_bytes 7
    rept UNROLLED
    ld a,(de)
    and (hl)
    inc hl
    or (hl)
    inc hl
    ld (de),a
    inc de
    endr
    end_bytes
draw_masked_end:
    endif
