10 REM BLOODY INVADERS
20 REM After Michel Maigrot, CPC magazine no. 33
30 MEMORY 29999:DEFINT a-s
40 LOAD"INVADERS.BIN":LOAD"INVADERS.TSF",40000
90 REM Change these, then RUN
100 POKE 30003,8:'NBSPMAX invaders
110 POKE 30004,1:'VAUTO their speed
120 POKE 30005,1:'VJOY ship's speed
130 POKE 30006,3:'VMISS missile speed
140 POKE 30007,1:POKE 30008,4:'steps
150 POKE 30009,38:POKE 30010,52:'invaders' start
160 POKE 30011,38:POKE 30012,148:'ship's start
170 POKE 30013,3:'NBMISS missiles
180 POKE 30014,4:'MINERATE
190 POKE 30015,3:'LIVES
200 POKE 30016,0:'MODE 0 or 1
210 POKE 30017,1:'PACE kept constant
220 REM Image and speed of each sprite
230 POKE 30018,0:POKE 30043,1:'ship
240 FOR i=0 TO 23:POKE 30019+i,8+i*2 MOD 8:POKE 30044+i,1:NEXT
250 REM Inks: 16 for mode 0, 4 for mode 1
260 FOR i=0 TO 19:READ v:POKE 30068+i,v:NEXT
270 DATA 0,1,2,11,20,26,13,3,6,15,24,9,18,4,8,16,0,6,11,26
300 REM Check every value's range
310 DIM n$(18),a(18),lo(18),hi(18),c(18),e(18):a=30003
320 FOR r=0 TO 18:READ n$(r),lo(r),hi(r),c(r):a(r)=a
330 FOR i=1 TO c(r):IF PEEK(a)<lo(r) OR PEEK(a)>hi(r) THEN 730
340 a=a+1:NEXT i,r
350 DEF FNw(a)=PEEK(a)+256*PEEK(a+1):m$="Shoot them all. Mind the mines."
400 REM The menu
410 CALL &BB48:'Escape no longer breaks in
420 MODE 1:BORDER 0:INK 0,0:INK 1,26:INK 2,6:INK 3,3:CALL 30096
430 s=0:FOR r=0 TO 18:GOSUB 810:NEXT
440 PEN 2:LOCATE 21-LEN(m$)\2,7:PRINT m$
450 PEN 1:LOCATE 2,21:PRINT"Cursor keys choose and change a value.":PRINT" N shows the next sprite or pen."
460 PEN 2:LOCATE 2,24:PRINT"SPACE plays      P pauses    ESC stops":PEN 1
470 t=TIME+1500:'five seconds, unless a key is pressed
480 IF INKEY(66)>=0 THEN 710:'Escape
490 k$=UPPER$(INKEY$):IF k$="" THEN IF t=0 OR TIME<t THEN 480 ELSE 610
500 t=0:k=ASC(k$):r=s:v=PEEK(a(r)+e(r))
510 IF k=32 OR k=13 OR k$="X" OR k$="Z" THEN 610
520 IF k=240 OR k=11 THEN s=(s+18) MOD 19
530 IF k=241 OR k=10 THEN s=(s+1) MOD 19
540 IF (k=242 OR k=8) AND v>lo(r) THEN POKE a(r)+e(r),v-1
550 IF (k=243 OR k=9) AND v<hi(r) THEN POKE a(r)+e(r),v+1
560 IF k$="N" THEN e(r)=(e(r)+1) MOD c(r)
570 GOSUB 810:IF r<>s THEN r=s:GOSUB 810
580 GOTO 480
600 REM Play, and see how it went
610 CALL 30000:o=PEEK(30088)
620 m$="Score"+STR$(FNw(30089))+"  Wave"+STR$(PEEK(30091))+"  Best"+STR$(FNw(30094))
630 IF o=0 THEN 420:'game over
640 IF o=2 THEN PRINT"Out of range: address";FNw(30092):END
650 PRINT m$:GOTO 720
700 REM Back to BASIC
710 MODE 1:CALL &BC02:'the usual inks
720 PRINT"LIST -270 shows what you can change.":END
730 PRINT"Out of range: address";a:PRINT n$(r);" must be";lo(r);"to";hi(r):END
800 REM Show row r, lit if it is the chosen one
810 LOCATE 2+20*(r\10),9+r MOD 10:PAPER -3*(r=s):PEN 1
820 k$=n$(r):IF c(r)>1 THEN k$=k$+STR$(e(r))
830 PRINT USING"\             \###";k$;PEEK(a(r)+e(r));:PAPER 0:RETURN
900 REM Name, least, most, how many
910 DATA Invaders,1,24,1,Invader speed,1,4,1,Ship speed,1,4,1,Missile speed,1,8,1
920 DATA Step across,1,3,1,Step down,1,8,1,Invaders' x,2,74,1,Invaders' y,20,180,1
930 DATA Ship's x,2,74,1,Ship's y,20,180,1,Missiles,1,6,1,Mine rate,0,100,1
940 DATA Lives,1,9,1,Mode,0,1,1,Constant pace,0,1,1,Image of,0,19,25,Speed of,1,4,25
950 DATA Mode 0 pen,0,26,16,Mode 1 pen,0,26,4
