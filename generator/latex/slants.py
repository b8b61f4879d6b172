"""Measures of slanted letters, in ems. scripts/make_math_font.py writes this file."""

# How much of a letter's width is there only for its top.
OVERHANGS = {
    letter: length
    for length, letters in {
        0.08: "𝐻𝐼𝑓𝑰𝑱𝒇𝛨𝛪𝛱𝜤",
        0.12: "𝐹𝐽𝑀𝑁𝑈𝑊𝑴𝑵𝑼𝛤𝛭𝛮𝛹𝜏𝜧𝜨𝜳𝝉",
        0.16: "𝑃𝑇𝑭𝑷𝑻𝑾𝛲𝛵𝛶𝜞𝜬𝜯𝜰",
        0.2: "𝑉𝑌",
        0.24: "𝑽𝒀",
    }.items()
    for letter in letters
}
# How far right of a letter's middle its accent belongs.
ACCENT_SHIFTS = {
    letter: length
    for length, letters in {
        -0.12: "𝒉",
        -0.08: "𝒌𝝀ℎ",
        -0.04: "𝑏𝑘𝑚𝑛𝒃𝒎𝒏𝜆𝜍𝝇",
        0.04: "𝑇𝑙𝑡𝑣𝑤𝑥𝑦𝑩𝑷𝑻𝒈𝒔𝒕𝒗𝒘𝒙𝒚𝒱𝒲𝒵𝓓𝓥𝓦𝛹𝜀𝜅𝜇𝜉𝜋𝜐𝜘𝜛𝜬𝜯𝜳𝜶𝜺𝜽𝝁𝝃𝝅𝝊𝝋𝝎𝝒𝝕",
        0.08: "𝐸𝐹𝐻𝐼𝐾𝑀𝑁𝑄𝑋𝑐𝑒𝑔𝑖𝑜𝑠𝑧𝑬𝑭𝑯𝑰𝑲𝑴𝑵𝑸𝑿𝒄𝒆𝒊𝒐𝒛𝒟𝒫𝒰𝒴𝓤𝓨𝚥𝛣𝛤𝛦𝛨𝛪𝛫𝛭𝛮𝛯𝛱𝛲𝛴𝛷𝛸𝛼𝛿𝜁𝜃𝜌𝜕𝜖𝜚𝜝𝜞𝜠𝜢𝜤𝜥𝜧𝜨𝜩𝜫𝜱𝜲𝜻𝝆𝝏𝝐𝝔ℬ",
        0.12: "𝑂𝑍𝑞𝑶𝒁𝒒𝒞𝒩𝒬𝒮𝒯𝒳𝓑𝓜𝓝𝓟𝓠𝓡𝓧𝓩𝛧𝛩𝛰𝛳𝛺𝛽𝜓𝜗𝜙𝜡𝜣𝜪𝜭𝜮𝜴𝜹𝝑𝝓ℳℛ",
        0.16: "𝐴𝐽𝑆𝑑𝑓𝑗𝑨𝑱𝒋𝒢𝒦𝒪𝓒𝓔𝓕𝓖𝓗𝓢𝓣𝛢𝛥𝛬𝜜𝜟𝜦𝜷𝝍ℰℋℐ",
        0.2: "𝐶𝐺𝑪𝑮𝑺𝒅𝒇𝒥𝓘𝓚𝓞",
        0.24: "𝓙𝓛ℒ",
        0.28: "𝒜𝓐ℱ",
    }.items()
    for letter in letters
}
