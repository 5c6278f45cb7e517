; The game's noises. The ship has the left channel, the invaders the right, and the music the middle.

; Periods of notes
NOTE_E1         equ 1517
NOTE_F1         equ 1432
NOTE_G1         equ 1276
NOTE_A1         equ 1136
NOTE_C3         equ 478
NOTE_EB3        equ 402
NOTE_GB3        equ 338
NOTE_G3         equ 319
NOTE_C4         equ 239
NOTE_EB4        equ 201
NOTE_E4         equ 190
NOTE_G4         equ 159
NOTE_C5         equ 119
NOTE_E5         equ 95

;                channel    volume fade slide noise notes
laser_sound:
    sound_effect CHANNEL_A, 13,    1,   14,   0,    1
    dw 40
ship_sound:
    sound_effect CHANNEL_A, 13,    2,   -9,   0,    1
    dw 300
ship_blast:
    sound_effect CHANNEL_A, 15,    10,  9,    31,   1
    dw 500
entry_sound:
    sound_effect CHANNEL_C, 10,    1,   -30,  0,    1
    dw 500
invader_blast:
    sound_effect CHANNEL_C, 15,    3,   25,   18,   1
    dw 250
mine_sound:
    sound_effect CHANNEL_C, 9,     1,   0,    0,    2
    dw NOTE_C5,NOTE_GB3
chip_sound:
    sound_effect CHANNEL_C, 12,    1,   0,    4,    1
    dw 0
wave_tune:
    sound_effect CHANNEL_B, 14,    1,   0,    0,    5
    dw NOTE_C3,NOTE_G3,NOTE_C4,NOTE_EB4,NOTE_G4
cleared_tune:
    sound_effect CHANNEL_B, 14,    1,   0,    0,    5
    dw NOTE_C4,NOTE_E4,NOTE_G4,NOTE_C5,NOTE_E5
game_over_tune:
    sound_effect CHANNEL_B, 14,    3,   0,    0,    5
    dw NOTE_C4,NOTE_G3,NOTE_GB3,NOTE_EB3,NOTE_C3
heartbeat:
    sound_effect CHANNEL_B, 13,    1,   0,    0,    1
.note:
    dw 0

; Plays the next of four falling notes every eighth round, so that the beat quickens with the waves.
; Changes: AF, BC, DE, HL, IX
beat_heart:
    ld a,(round_count)
    ld b,a
    and 7
    ret nz
    ld a,b
    rrca
    rrca
    rrca
    and 3
    ld hl,.notes
    call table_word
    ld (heartbeat.note),hl
    ld hl,heartbeat
    jp play_effect
.notes:
    dw NOTE_A1,NOTE_G1,NOTE_F1,NOTE_E1
