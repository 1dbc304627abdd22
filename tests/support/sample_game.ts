/** Static self-play on the free list: `tilepipe selfplay --seed 2`, with other names and a note. */
export const SAMPLE_GAME = `#lexicon free
#player1 ann Ann
#player2 bob Bob
>ann: BCIINRT 8D BINIT +20 20
#note A quiet start
>bob: CELMRRW 7G MEWL +25 25
>ann: ACFHOPR 6F FAP +26 46
>bob: ACLORRS K1 CORRALS +78 103
>ann: CHIORSX 1K .HICO +48 94
>bob: EEEEIJR J2 JEE +55 158
>ann: DIRSTUX 3I X..US +40 134
>bob: EEGHIRR L1 .E.GH +47 205
>ann: DDEIIRT 5A TIDDIER +79 213
>bob: EIIRRSS C3 RI. +8 213
>ann: ANNNVYZ 2B NANNY +37 250
>bob: DEIRSSU A4 S.UDIERS +80 293
>ann: ?AABIVZ 1F BIZ +49 299
>bob: EEIOOTU 3C .OUE +16 309
>ann: ?AAOORV F8 .OVA +15 314
>bob: AEEINOT 11E T.ENIAE +28 337
>ann: ??AFORU 12G FUsAROl +81 395
>bob: AAEOOVW 13K AWAVE +32 369
>ann: GGLNQTY O12 Y.GG +39 434
>bob: ADELOOT 5I OD.. +20 389
>ann: ELNPQTT E7 Q.N +14 448
>bob: AEKLOOT B4 K.TE +24 413
>ann: ELMPTT 13C TEMPT +27 475
>bob: ALOO 14C ALOO +20 433
>bob:  (L) +2 435
`;

/** Its second turn throws a bingo away, and a phony comes off. It names no lexicon. */
export const BLUNDERS = `#player1 cy Cy
#player2 di Di
>cy: ACEINRT 8G CAT +10 10
>di: AEINRST 8G ...S +6 6
>cy: EINQRUZ 9G ZQ +64 74
>cy: EINQRUZ -- -64 10
>di: AEINRTV - +0 6
`;
