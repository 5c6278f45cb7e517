; CAVERN: a platform game on arcade attributes. Take every gem, then the door.
; Cursor keys or a joystick walk and climb; space or fire jumps.
;
; The code never asks what a tile looks like, only which flags its cell has. A new kind of floor, trap or
; ladder is a tile with the right properties in Tiled, and needs no new code.

    include "library_names.asm"

ACTOR_COUNT     equ 6
ACTOR_STACKS    equ &8000
CELL_FENCE      equ %01000000   ; solid to slimes only, which keeps them on their ledges
FIRST_LIVES     equ 5
HERO            equ actors

    org &0800
start:
    xor a
    call SCR_SET_MODE
    ld hl,inks
    ld a,INKS_COUNT
    call set_inks
    ld hl,rocks
    ld bc,ROCKS_HEIGHT*256+ROCKS_WIDTH
    call set_tiles
    ld hl,cells
    call set_attribute_map      ; a cell is a tile
    ld a,2
    ld (frames_per_picture),a
    call start_actors

new_game:
    ld a,FIRST_LIVES
    ld (lives),a
    xor a
    ld (level),a
new_level:
    call enter_level
new_life:
    call place_hero
    call show_status

main_loop:
    call move_hero
    call touch_cells
    call touch_creatures
    call move_actors
    call show_actors
    ld a,(fate)
    or a
    jr z,main_loop
    cp FATE_ESCAPED
    jr z,.escaped

    ld hl,death_sound
    call play_effect
    call blink_hero
    ld hl,lives
    dec (hl)
    jr nz,new_life
    call show_status
    ld hl,game_over_text
    jr .the_end

.escaped:
    ld hl,escape_tune
    call play_effect
    ld hl,level
    inc (hl)
    ld a,(hl)
    cp LEVEL_COUNT
    jr c,new_level
    ld hl,victory_text
.the_end:
    push hl
    call stop_actors
    pop hl
    call print_text
    ld b,150
    call wait_frames
    jr new_game

lives:          db 0
level:          db 0

    include "levels.asm"
    include "hero.asm"
    include "touch.asm"

    include "rocks.asm"
    include "level1.asm"
    include "level2.asm"
    include "hero_images.asm"
    include "creatures.asm"
    include "icons.asm"
    include "inks.asm"
    include "library.asm"
    assert $ <= SECOND_SCREEN
