; BLOODY INVADERS
;
; The game that Michel Maigrot describes in CPC magazine no. 33, written anew. docs/bloody-invaders.md is a
; guide to it. Labels in capitals are his, or follow his; the routines that any such game needs (TABLPROG,
; SAUTDIR, AUTOMOVE, DIRHAS and the rest) are in the library.
;
;     MEMORY 29999:LOAD"INVADERS.BIN":LOAD"INVADERS.TSF",40000:CALL 30000

    include "library_names.asm"
    include "layout.asm"

    org GAME_ADDRESS
    jp play                     ; CALL 30000
    include "parameters.asm"    ; from 30003
TITLE_CALL:
    jp show_title               ; CALL 30096, for the loader's menu
    assert TITLE_CALL == 30096

; A whole game, from BASIC and back.
play:
    ld (basic_stack),sp
    call SCR_GET_MODE
    ld (basic_mode),a
    ld hl,0
    ld (SCORE),hl
    ld (FAULT),hl
    ld a,1
    ld (WAVE),a
    call review_parameters
    ld a,OUTCOME_BAD_PARAMETER
    jp nc,report_outcome

    call KM_DISARM_BREAK        ; Escape is ours, until BASIC next says Ready
    call SOUND_RESET
    call reset_lives
next_wave:
    call start_wave

; A round gives every sprite its turn. Nothing here waits for the frame: as in the article, the pace is the
; time that the work takes, and pace.asm keeps that the same.
ROUND:
    call obey_keys
    call follow_parameters
    jr c,next_wave
    ld hl,round_count
    inc (hl)

    call move_invaders
    ld a,(invaders_waiting)
    or a
    jr z,.all_out
    ld bc,ENTRY_PAUSE
    call delay
    jr ROUND

.all_out:
    call lay_mine
    call hunt_ship
    call move_ship
    call move_missiles
    call beat_heart
    call spend_slack

    ld a,(SHIP+Block.state)
    and EXPLODING
    jr nz,ROUND                 ; nothing is decided until the ship has burnt out
    ld a,(lives_left)
    or a
    jr z,game_over
    ld a,(invaders_left)
    or a
    jr nz,ROUND
    call finish_wave
    jr next_wave

game_over:
    ld hl,game_over_tune
    call play_effect
    ld hl,game_over_text
    call show_banner
    ld b,GAME_OVER_FRAMES
    call wait_frames
    ld a,OUTCOME_GAME_OVER
    ; falls through

; Puts the machine back as BASIC likes it. It can be jumped to from any depth.
; In:      A = an OUTCOME_
leave_game:
    push af
    call SOUND_RESET
    ld a,KEY_ESCAPE
    call wait_key_up
    call forget_keys
    ld a,(basic_mode)
    call SCR_SET_MODE
    call SCR_RESET
    pop af
report_outcome:
    ld (OUTCOME),a
    ld sp,(basic_stack)
    ret

ESCAPE_CHARACTER equ &FC

; Escape leaves the game, and P pauses it.
; Changes: AF, BC, DE, HL
obey_keys:
    call .escape
    ld a,KEY_P
    call KM_TEST_KEY
    ret z
    call show_pause
    ld a,KEY_P
    call wait_key_up
.paused:
    call .escape
    ld a,KEY_P
    call KM_TEST_KEY
    jr z,.paused
    ld a,KEY_P
    call wait_key_up
    jp show_score
.escape:
    call KM_READ_CHAR           ; from the buffer, so that a tap between two rounds counts
    ret nc
    cp ESCAPE_CHARACTER
    jr nz,.escape
    ld a,OUTCOME_ESCAPED
    jr leave_game

basic_stack:    dw 0
basic_mode:     db 0
round_count:    db 0

    include "checks.asm"
    include "waves.asm"
    include "invaders.asm"
    include "ship.asm"
    include "missiles.asm"
    include "mines.asm"
    include "explosions.asm"
    include "matrix.asm"
    include "pace.asm"
    include "display.asm"
    include "text.asm"
    include "sounds.asm"
    include "library.asm"

    assert $ <= SPRITE_TABLE
