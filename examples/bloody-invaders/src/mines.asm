; Mines. They never move, and are drawn only once. Each is four quarters, which missiles take one by one.

PART_WIDTH      equ IMAGE_WIDTH/2
PART_HEIGHT     equ IMAGE_HEIGHT/2
MINE_CLEARANCE  equ 3           ; bytes around the ship, and four times as many lines, where none is laid

next_mine:      db 0            ; when all are in use, the oldest makes way
mine_position:  dw 0

; Now and then, has an invader chosen by chance leave a mine behind it.
; Changes: AF, BC, DE, HL, IX
lay_mine:
    ld a,(SHIP+Block.state)
    and EXPLODING+WAITING
    ret nz                      ; a mine on the ship's start would keep it away for ever
    ld a,(MINERATE)
    or a
    ret z
    ld hl,WAVE
    add a,(hl)
    dec a
    ld b,a
    call random_byte
    cp b
    ret nc
    call choose_invader
    call find_mine_position
    ret nc

    ld hl,next_mine
    ld a,(hl)
    add a,MINE_PARTS
    cp MINE_LIMIT*MINE_PARTS
    jr c,.chosen
    xor a
.chosen:
    ld (hl),a
    add a,FIRST_MINE
    ld b,MINE_PARTS
    ld hl,place_mine_part
    call for_each_sprite
    ld de,(mine_position)
    call screen_address
    ld hl,(sprite_image)
    ld bc,IMAGE_HEIGHT*256+IMAGE_WIDTH
    call draw_opaque
    ld hl,mine_sound
    jp play_effect

; Sees whether the invader in SPTADRES can lay a mine.
; Out:     carry set if so, and mine_position = where
; Changes: AF, BC, DE, HL
find_mine_position:
    ld a,(sprite_state)
    or a
    ret z
    and EXPLODING+WAITING
    ret nz
    call sprite_place
    ld a,(sprite_direction)
    ld hl,.behind
    call offset_by_direction
    ld (mine_position),de
    call sprite_size
    call inside_field
    ret nc
    call box_is_clear
    ret nc
    ld de,(mine_position)       ; a mine dropped under the ship's nose would be unfair
    ld a,d
    sub MINE_CLEARANCE
    ld d,a
    ld a,e
    sub 4*MINE_CLEARANCE
    ld e,a
    ld bc,(IMAGE_HEIGHT+8*MINE_CLEARANCE)*256+IMAGE_WIDTH+2*MINE_CLEARANCE
    ld hl,.unless_ship
    jp search_blocks
.unless_ship:
    sub SHIP_NUMBER
    neg                         ; sets carry unless A is 0
    ret
.behind:
    db 0,IMAGE_HEIGHT
    db -IMAGE_WIDTH,IMAGE_HEIGHT
    db -IMAGE_WIDTH,0
    db -IMAGE_WIDTH,-IMAGE_HEIGHT
    db 0,-IMAGE_HEIGHT
    db IMAGE_WIDTH,-IMAGE_HEIGHT
    db IMAGE_WIDTH,0
    db IMAGE_WIDTH,IMAGE_HEIGHT

; Makes the block in SPTADRES a quarter of the mine at mine_position. Its number says which.
; Changes: AF, BC, DE, HL
place_mine_part:
    call remove_sprite
    ld a,PART_HEIGHT
    ld (sprite_height),a
    ld a,PART_WIDTH
    ld (sprite_width),a
    ld a,KIND_MINE
    call set_sprite_kind
    ld a,IMAGE_MINE
    call set_image
    ld a,(sprite_number)
    sub FIRST_MINE
    and MINE_PARTS-1
    ld hl,.quarters
    call table_word
    ld de,(mine_position)
    add hl,de
    ex de,hl
    jp place_sprite
.quarters:
    dw 0,PART_WIDTH*256,PART_HEIGHT,PART_WIDTH*256+PART_HEIGHT

; Shoots away the quarter of a mine that is in SPTADRES.
; Changes: AF, BC, DE, HL, IX
chip_mine:
    call remove_sprite
    ld hl,chip_sound
    call play_effect
    ld de,MINE_POINTS
    jp add_points

; Changes: AF, BC, DE, HL, SPTADRES
clear_mines:
    ld a,FIRST_MINE
    ld b,MINE_LIMIT*MINE_PARTS
    ld hl,remove_sprite
    jp for_each_sprite
