; Waves, lives and the score. Each wave is quicker than the last (pace.asm), lays more mines (mines.asm)
; and hunts the ship more keenly (invaders.asm).

LIFE_LIMIT      equ 9
WAVE_LIMIT      equ 99
BONUS_LIFE_WAVES equ 4          ; a power of two
INVADER_POINTS  equ 50
MINE_POINTS     equ 5           ; for each part
WAVE_POINTS     equ 250
BANNER_FRAMES   equ 35
GAME_OVER_FRAMES equ 125

SHIP            equ block_table+SHIP_NUMBER*BLOCK_SIZE
INVADERS        equ block_table+FIRST_INVADER*BLOCK_SIZE
MISSILES        equ block_table+FIRST_MISSILE*BLOCK_SIZE

; The blocks in use: NBSPMAX and NBMISS, as they were when the wave began
invader_count:  db 0
missile_count:  db 0
lives_left:     db 0

    declare table, INVADERS, struct="Block", kind="invader", count_at=invader_count, dead=[DEAD, WAITING]
    declare table, SHIP, struct="Block", kind="ship", dead=[DEAD, WAITING]
    declare table, MISSILES, struct="Block", kind="missile", count_at=missile_count, dead=DEAD

; Draws an empty field and makes the management table from the initial table.
; Changes: AF, BC, DE, HL, IX
start_wave:
    call show_field
    call forget_sprites
    ld a,(NBSPMAX)
    ld (invader_count),a
    ld b,a
    add a,FIRST_INVADER
    call limit_search
    inc b
    ld a,SHIP_NUMBER
    ld hl,prepare_sprite
    call for_each_sprite
    ld a,(NBMISS)
    ld (missile_count),a
    ld b,a
    ld a,FIRST_MISSILE
    ld hl,prepare_missile
    call for_each_sprite
    call expect_ship
    call set_pace

    ld hl,wave_tune
    call play_effect
    ld hl,wave_text
    call show_banner
    ld b,BANNER_FRAMES
    call wait_frames
    jp hide_banner

; Fills in the block of the ship or an invader. It stays off the screen until there is room for it.
; Changes: AF, BC, DE, HL
prepare_sprite:
    ld a,IMAGE_HEIGHT
    ld (sprite_height),a
    ld a,IMAGE_WIDTH
    ld (sprite_width),a
    ld a,WAITING
    ld (sprite_state),a
    call initial_image
    call set_image
    call invaders_start
    ld a,(sprite_number)
    cp SHIP_NUMBER
    call z,ship_start
    call aim_sprite
    jp DIRHAS

; Out:     A = the image that the initial table gives the sprite in SPTADRES
; Changes: F, HL
initial_image:
    ld hl,IMAGES
    jr initial_value

; Out:     A = the speed that it gives it
; Changes: F, HL
initial_speed:
    ld hl,SPEEDS
initial_value:
    ld a,(sprite_number)
    sub SHIP_NUMBER
    call add_hl_a
    ld a,(hl)
    ret

; Brings the waiting sprite in SPTADRES to life.
; In:      D, E = x, y; A = its kind
; Changes: AF, BC, DE, HL
enter_field:
    call set_sprite_kind
    call place_sprite
    call initial_speed
    ld (sprite_state),a
    jp show_sprite

; Rewards the player for clearing a wave.
; Changes: AF, BC, DE, HL, IX
finish_wave:
    ld de,WAVE_POINTS
    call add_points
    ld hl,cleared_tune
    call play_effect
    ld hl,cleared_text
    call show_banner
    ld b,2*BANNER_FRAMES
    call wait_frames
    ld hl,WAVE
    ld a,(hl)
    cp WAVE_LIMIT
    ret nc
    inc (hl)
    and BONUS_LIFE_WAVES-1
    ret nz
    ld hl,lives_left
    ld a,(hl)
    cp LIFE_LIMIT
    ret nc
    inc (hl)
    ret

; Changes: A
reset_lives:
    ld a,(LIVES)
    ld (lives_left),a
    ret

; In:      DE = points
; Changes: AF, BC, DE, HL
add_points:
    ld hl,(SCORE)
    add hl,de
    ret c                       ; the score stops rather than wrap round
    ld (SCORE),hl
    ex de,hl
    ld hl,(HISCORE)
    sbc hl,de
    jp nc,show_score
    ld (HISCORE),de
    jp show_score
