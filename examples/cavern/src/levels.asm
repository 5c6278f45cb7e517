; Setting a level up from its Tiled map, and the line of text and icons below it.

LEVEL_COUNT     equ 2
CELL_COUNT      equ LEVEL1_COLUMNS*LEVEL1_ROWS
STATUS_Y        equ LEVEL1_ROWS*ROCKS_HEIGHT
HEARTS_X        equ 40
GEMS_X          equ 62
GEM_ICONS       equ 8

level_maps:     dw level1,level2
level_objects:  dw level1_objects,level2_objects

cells:          ds CELL_COUNT+LEVEL1_COLUMNS    ; the last row is behind the status line, and stays empty
gems_left:      db 0
door_position:  dw 0
hero_start:     dw 0

; Control codes: 31 is LOCATE, 15 is PEN
level_text:     db 31,1,25,15,10,"CAVERN "
level_digit:    db "1",0
game_over_text: db 31,5,12,15,5," GAME  OVER ",0
victory_text:   db 31,4,12,15,10," YOU ARE OUT! ",0

; Draws the level, fills the attribute map and wakes the creatures.
; Changes: AF, BC, DE, HL, IX, IY
enter_level:
    call stop_actors
    ld a,(level)
    add a,'1'
    ld (level_digit),a
    ld hl,level_text
    call print_text

    ld a,(level)
    ld hl,level_maps
    call table_word
    push hl
    ld a,LEVEL1_COLUMNS
    ld de,0
    ld bc,LEVEL1_ROWS*256+LEVEL1_COLUMNS
    call draw_tile_map
    pop hl
    ld bc,CELL_COUNT
    ld de,level1_flags          ; the levels share a tile set
    call attributes_from_tiles

    xor a
    ld (gems_left),a
    ld de,0
    ld bc,STATUS_Y*256+SCREEN_ROW_BYTES
    ld hl,.survey
    call handle_attributes

    call start_actors
    ld ix,HERO
    ld a,(level)
    ld hl,level_objects
    call table_word
.object:
    ld a,(hl)
    or a
    ret z
    inc hl
    ld d,(hl)
    inc hl
    ld e,(hl)
    inc hl
    push hl
    call add_object
    pop hl
    jr .object

.survey:
    dw 0,0,.count_gem,0,0,.note_door,0,0
.count_gem:
    ld hl,gems_left
    inc (hl)
    ret
.note_door:
    ld (door_position),de
    ret

; In:      A = a kind of object, D, E = its column and row, IX = the last actor that is in use
; Out:     IX = the same
; Changes: AF, BC, DE, HL
add_object:
    assert ROCKS_WIDTH == 4 && ROCKS_HEIGHT == 16
    rept 2
    sla d
    endr
    rept 4
    sla e
    endr
    cp LEVEL1_HERO
    jr nz,.creature
    ld (hero_start),de
    ret
.creature:
    ld bc,ACTOR_SIZE
    add ix,bc
    ld (ix+Actor.edge),EDGE_BOUNCE
    ld (ix+Actor.dx),1
    ld (ix+Actor.pause),1
    cp LEVEL1_BAT
    jr z,.bat
    ld (ix+Actor.solid),CELL_SOLID+CELL_FENCE
    ld a,e
    add a,ROCKS_HEIGHT-CREATURES_HEIGHT
    ld e,a
    ld a,CREATURES_SLIME
    jr .wake
.bat:
    ld (ix+Actor.solid),CELL_SOLID+CELL_SUPPORT+CELL_CLIMBABLE+CELL_DEADLY
    ld (ix+Actor.dy),2
    ld a,CREATURES_BAT
.wake:
    push af
    ld hl,creatures
    call place_actor
    pop af
    ld hl,creatures
    ld bc,2*256+4
    jp animate_actor

; Shows a heart for each life, and a gem for each that is still to be found.
; Changes: AF, BC, DE, HL, IX, IY
show_status:
    ld a,(lives)
    ld b,FIRST_LIVES
    ld d,HEARTS_X
    ld hl,icons+ICONS_HEART*ICONS_SIZE
    call .row
    ld a,(gems_left)
    ld b,GEM_ICONS
    ld d,GEMS_X
    ld hl,icons+ICONS_GEM*ICONS_SIZE

; In: A = how many icons, B = the places for them, D = x, HL = the icon
.row:
    ld c,a
    inc c
    ld e,STATUS_Y
.icon:
    dec c
    jr nz,.chosen
    ld hl,icons+ICONS_BLANK*ICONS_SIZE
.chosen:
    push bc
    push de
    push hl
    ld bc,ICONS_HEIGHT*256+ICONS_WIDTH
    ld ix,draw_opaque
    call change_background
    pop hl
    pop de
    pop bc
    rept ICONS_WIDTH
    inc d
    endr
    djnz .icon
    ret

; In:      HL = text, ending in 0
; Changes: AF, HL
print_text:
    ld a,(hl)
    or a
    ret z
    call TXT_OUTPUT
    inc hl
    jr print_text
