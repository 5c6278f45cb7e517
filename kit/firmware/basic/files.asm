; Files: stream 9, and loading and saving programs.
;
; The two 2K buffers are taken from below HIMEM when a file is opened. They are given back when both files
; are closed, unless HIMEM has been lowered meanwhile: OPENOUT "x":MEMORY HIMEM-1:CLOSEOUT keeps them.

BUFFER_SIZE     equ &800
INPUT_OPEN      equ 1           ; the bits of files_open
OUTPUT_OPEN     equ 2

; File types
FILE_PROTECTED  equ 1
FILE_BINARY     equ 2
FILE_CONTENTS   equ &0E
FILE_ASCII      equ 6
HEADER_ENTRY    equ 26

SOFT_END_OF_FILE equ &1A        ; how the disc system reports that byte

; Claims the buffer for the file A. Out: DE = it. Keeps BC and HL.
claim_buffer:
        push hl
        push bc
        push af
        ld a,(file_buffers + 1)
        or a
        jr nz,.have
        ld hl,2 * BUFFER_SIZE
        call lower_himem
        ld (file_buffers),hl
.have:  pop bc
        ld hl,files_open
        ld a,(hl)
        or b
        ld (hl),a
        ld de,(file_buffers)
        inc de
        dec b
        jr z,.done
        ld a,d
        add a,hi(BUFFER_SIZE)
        ld d,a
.done:  pop bc
        pop hl
        ret

; Notes that the files A are closed. Changes BC, DE, HL.
release_buffer:
        cpl
        ld hl,files_open
        and (hl)
        ld (hl),a
        ret nz
        ld hl,(file_buffers)
        ld de,(himem)
        sbc hl,de
        ret nz
        ld (file_buffers),hl
        ld h,hi(2 * BUFFER_SIZE)
        add hl,de
        jp set_himem

abandon_files:
        call CAS_IN_ABANDON
        call CAS_OUT_ABANDON
        ld a,INPUT_OPEN + OUTPUT_OPEN
        jr release_buffer

close_files:
        call do_closein
do_closeout:
        call CAS_OUT_CLOSE
        ld b,OUTPUT_OPEN
        jr file_closed
do_closein:
        call CAS_IN_CLOSE
        scf                             ; it is no error if none was open
        ld b,INPUT_OPEN
file_closed:
        push af
        ld a,b
        call release_buffer
        pop af
        ret c
        ret nz
; In: A = the disc system's error, or zero for ESC.
file_failed:
        ld (disc_error),a
        jp broken_in

; Opens the file A by the entry BC, with the name described at HL. A "!" before the name silences the
; cassette's messages. Out: as the entry.
open_file:
        push af
        push bc
        call claim_buffer
        call release_string
        ld b,c
        jr z,.noisy
        ld a,(hl)
        sub '!'
        jr nz,.noisy
        inc hl
        dec b
        dec a
        jr .set
.noisy: xor a
.set:   call CAS_NOISY
        xor a
        ld (disc_error),a
        ex (sp),hl
        push hl
        pop ix
        pop hl
        call jump_ix
        jr nc,.failed
        inc sp
        inc sp
        ret
.failed:
        jp nz,file_already_open
        pop bc
        jr file_closed

jump_ix:
        jp (ix)

; Reads a name and opens the file. Out: HL = its header, A = what it holds. Changes BC, DE.
open_input:
        call get_descriptor
; The same for the name described at HL.
open_input_at:
        ld bc,CAS_IN_OPEN
        ld a,INPUT_OPEN
        call open_file
        ld (load_address),de
        ld (file_length),bc
        ld (file_type),a
        and FILE_CONTENTS
        ret

do_openin:
        call open_input
        cp FILE_ASCII
        ret z
wrong_file_type:
        call do_closein
        jp file_type_error

do_openout:
        call get_descriptor
; In: HL = the name's descriptor.
open_output_at:
        ld bc,CAS_OUT_OPEN
        ld a,OUTPUT_OPEN
        call open_file
        ld a,1
        ld (file_column),a
        ret

do_cat: call abandon_files
        ld a,OUTPUT_OPEN
        call claim_buffer
        xor a
        call CAS_NOISY
        call CAS_CATALOG
        ld b,OUTPUT_OPEN
        jp file_closed

; Writes C to the file.
write_file_byte:
        ld a,c
        call CAS_OUT_CHAR
; In: the flags from a write.
check_written:
        ret c
        jp z,file_failed
        jp file_not_open

; Out: carry and A = the file's next byte; no carry at its end, with A = the reason. Keeps BC, DE and HL.
read_file_byte:
        call CAS_IN_CHAR
        ret c
        jp z,file_failed
        ret

fn_eof: call CAS_TEST_EOF
        jr c,.answer
        jp z,file_failed
.answer:
        ccf
        jp set_truth

; Out: A = the first byte of an item or a line, which must be there. Keeps BC, DE and HL.
need_file_byte:
        ld a,(files_open)
        rra
        jp nc,file_not_open
        call read_file_byte
        ret c
        jp eof_met

; Reads a line of the file into line_buffer. Keeps BC and HL.
read_file_line:
        call need_file_byte
; The same, given its first byte in A.
finish_file_line:
        push bc
        ld de,line_buffer
        ld bc,CHAR_CR * 257
        call read_file_text
        pop bc
        ; fall through

; In: A = what ended an item. After a CR, passes a LF.
pass_line_feed:
        cp CHAR_CR
        ret nz
        call read_file_byte
        ret nc
        cp CHAR_LF
        ret z
        jp CAS_RETURN

; Stores A and the following bytes at DE, with a zero after them, up to the byte B or C or a
; full buffer. Out: A = the byte that ended them, or zero.
read_file_text:
        cp b
        jr z,.end
        cp c
        jr z,.end
        call list_char
        jr c,.full
        call read_file_byte
        jr c,read_file_text
.none:  xor a
.end:   ex de,hl
        ld (hl),0
        ex de,hl
        ret
.full:  call CAS_RETURN
        jr .none

; Reads an item of type C from the file into line_buffer, and passes what ends it. Keeps BC and HL.
read_file_item:
        call need_file_byte
        call is_blank
        jr z,read_file_item
        push bc
        ld de,line_buffer
        cp CHAR_QUOTE
        jr z,.quoted
        ld b,a
        ld a,c
        cp TYPE_STRING
        ld a,b
        ld bc,',' * 256 + CHAR_CR
        jr nz,.number
        call read_file_text
        jr .ended
.quoted:
        call emit
        ld bc,CHAR_QUOTE * 257
        call read_file_byte
        jr c,.inside
        ld a,b
.inside:
        call read_file_text
.after: call read_file_byte
        jr nc,.done
.blank: call is_blank
        jr z,.after
        cp ','
        jr z,.done
        cp CHAR_CR
        call nz,CAS_RETURN
.ended: call pass_line_feed
.done:  pop bc
        ret
.number:
        cp b
        jr z,.number_end
        cp c
        jr z,.number_end
        call is_blank
        jr z,.number_end
        call list_char
        call read_file_byte
        jr c,.number
        ld a,b
.number_end:
        push af
        call end_listed_line
        pop af
        jr .blank
