"""The pixel art, in two sizes. `pixels.py` says which colour each character stands for."""

from client.ui.pictures import Picture

_SMALL_GALLOWS = Picture(
    """
   wwwwwwwwwww          23333333333
   w w      r           2 4      5
   ww     hhhhh         24     66666
   w      seses         2      66666
   w      sssss         2      66666
   w       sss          2       666
   w      #####         2      87779
   w     # ### #        2     8 777 9
   w     s ### s        2     8 777 9
   w       ttt          2       aaa
   w       t t          2       b c
   w      hh hh         2      bb cc
   w                    2
gggggggggggggggggggg 11111111111111111111
""",
    standing=5,
    width=20,
)
_SMALL_SNOWMAN = Picture(
    """
        ttttt                11111
       ttttttt              2222222
        nnnnn                99999
        nenen                acaca
        nnyyy                aabbb
  w     nnnnn     w    3     aaaaa     4
   w   mmmmmmm   w      3   5555555   4
    wwnnnnnmnnnww        3388888888844
      nnnnenmnn            777777777
     nnnnnnnnnnn          66666666666
     nnnnnennnnn          88888888888
     nnnnnnnnnnn          99999999999
      nnnnnnnnn            bbbbbbbbb
~~~~~~~~~~~~~~~~~~~~ cba98754211245789abc
""",
    melts=True,
    width=20,
)
_LARGE_GALLOWS = Picture(
    """
   wwwwwwwwwwwwwwwwwwwwwwww             333333333333333333333333
   wwwwwwwwwwwwwwwwwwwwwwww             333333333333333333333333
     wwh    ww         r                  222    44         5
     wwh   ww          r                  222   44          5
     wwh  ww           r                  222  44           5
     wwh ww          hhhhh                222 44          66666
     wwhww          hhhhhhh               22244          6666666
     wwhw          hhsssshhh              2224          666666666
     wwh           hsssssssh              222           666666666
     wwh           ssesssess              222           666666666
     wwh           sssssssss              222           666666666
     wwh            sssmsss               222            6666666
     wwh             sssss                222             66666
     wwh            #######               222            8777779
     wwh           #########              222           887777799
     wwh          ## ##### ##             222          88 77777 99
     wwh          ## ##### ##             222          88 77777 99
     wwh          ss ##### ss             222          88 77777 99
     wwh             ttttt                222             aaaaa
     wwh             ttttt                222             aaaaa
     wwh             tt tt                222             bb cc
     wwh             tt tt                222             bb cc
     wwh             tt tt                222             bb cc
     wwh            hhh hhh               222            bbb ccc
     wwh                                  222
  g  wwh   g g               g   g     1  222   1 1               1   1
gggggggggggggggggggggggggggggggggggg 111111111111111111111111111111111111
 hhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhh   1111111111111111111111111111111111
""",
    standing=5,
    width=36,
)
_LARGE_SNOWMAN = Picture(
    """
              ttttttt                              1111111
              ttttttt                              1111111
              ttttttt                              1111111
              mmmmmmm                              1111111
           ttttttttttttt                        2222222222222
              nnnnnnn                              9999999
             nnnnnnnnn                            999999999
            nnnnnnnnnnn                          aaaaaaaaaaa
            nnnennnennn                          aaacaaacaaa
            nnnnnnnnnnn                          aaaaaaaaaaa
            nnnnnyyynnn                          aaaaabbbaaa
             nnnnnnnnn                            aaaaaaaaa
  w w         nnnnnnn         w w      3 3         aaaaaaa         4 4
   ww        mmmmmmmmm        ww        33        555555555        44
 wwww       mmmmmmmmmmm       wwww    3333       55555555555       4444
     w      nnnnnnnnnnn      w            3      99999999999      4
      ww   nnnnnnennnnnn   ww              33   9999999999999   44
        wwnnnnnnnnnnnnnnnww                  3388888888888888844
         nnnnnnnnnnnnnnnnn                    88888888888888888
        nnnnnnnnnennnnnnnnn                  7777777777777777777
        nnnnnnnnnnnnnnnnnnn                  6666666666666666666
        nnnnnnnnnnnnnnnnnnn                  6666666666666666666
        nnnnnnnnnennnnnnnnn                  7777777777777777777
        nnnnnnnnnnnnnnnnnnn                  7777777777777777777
         nnnnnnnnnnnnnnnnn                    88888888888888888
          nnnnnnnnnnnnnnn                      bbbbbbbbbbbbbbb
            nnnnnnnnnnn                          bbbbbbbbbbb
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~  cba98765432111111111111123456789abc
""",
    melts=True,
    width=36,
)
_SMALL_FIGURES = """
  hhhhh  |  hhhhh
s seses s|  seses
# sssss #|  sssss
 # sms # |   sss
  #####  |  #####
   ###   | s ### s
   t t   |   t t
  hh hh  |  hh hh
"""
_LARGE_FIGURES = """
     hhhhh     |     hhhhh
ss  hhhhhhh  ss|    hhhhhhh
ss hhsssshhh ss|   hhsssshhh
## hsssssssh ##|   hsssssssh
## ssesssess ##|   ssesssess
## sssssssss ##|   sssssssss
 ## shssshs ## |    sshhhss
  ## shhhs ##  |     sssss
   #########   |    #######
     #####     |   #########
     #####     |  ## ##### ##
     #####     |  ss ##### ss
     ttttt     |     ttttt
     tt tt     |     tt tt
     tt tt     |     tt tt
    hhh hhh    |    hhh hhh
"""

# By scale. The pictures are seven rows of cells high for each step of it, and the figures four.
GALLOWS = {1: _SMALL_GALLOWS, 2: _LARGE_GALLOWS}
SNOWMAN = {1: _SMALL_SNOWMAN, 2: _LARGE_SNOWMAN}


def figure(scale: int, is_cheering: bool) -> list[str]:
    pairs = [row.split("|") for row in (_SMALL_FIGURES if scale == 1 else _LARGE_FIGURES).strip("\n").split("\n")]
    return [cheering if is_cheering else standing.ljust(len(cheering)) for cheering, standing in pairs]
