; Explosions. A sprite that is hit keeps its block and its place, and is an obstacle until it has burnt out.

EXPLOSION_STAGES equ 3
STAGE_TURNS     equ 4
INVADER_BURN    equ EXPLOSION_STAGES*STAGE_TURNS
SHIP_BURN       equ 3*INVADER_BURN

; Turns the sprite in SPTADRES into an explosion.
; In:      A = how many turns it burns
; Changes: AF, BC, DE, HL
explode:
    or EXPLODING
    ld (sprite_state),a
    ld a,KIND_EXPLOSION
    call set_sprite_kind
    ld a,IMAGE_EXPLOSION
    call set_image
    jp show_sprite

; One turn of the explosion in SPTADRES. After the last, the sprite is DEAD.
; Changes: AF, BC, DE, HL
burn:
    call skip_turn_but_drawing
    ld hl,sprite_state
    ld a,(hl)
    and WAITING-1
    sub 1
    jr c,.burnt_out
    dec (hl)
.cycle:                         ; a long explosion goes through its stages again and again
    sub INVADER_BURN
    jr nc,.cycle
    cpl                         ; the turns since this cycle began
    assert STAGE_TURNS == 4
    srl a
    srl a
    add a,IMAGE_EXPLOSION
    call set_image
    jp show_sprite
.burnt_out:
    ld (hl),DEAD
    jp remove_sprite
