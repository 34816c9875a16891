# Words that raise a doubt, where the label that they hint at was not read.

hint_of_a_margin: ['{margin}|形状|形態|表面|凹凸|突起|突出|くびれ']
hint_of_indentation: ['胸膜[^、]{0,8}(?:[引ひ]|陥|嵌|凹|索状|線状|変形|収束)']
hint_of_air: ['透亮|含気|空気|空隙|気腔|ガス|(?<![a-z])air|嚢胞状|壁は|気管支[^、]{0,4}(?:貫|走行|通)']
hint_of_an_opacity: ['淡い|淡く|濃度上昇|高吸収|高濃度|成分|混在|halo']
hint_of_a_denial_before: ['(?:仮に|もし|以前|前回|no |without )[^、]{0,12}$']
hint_of_a_denial_after: ['[^、をの]{0,8}?(?:な[いしく]|ず|ません|乏し|否定|困難|不明(?!瞭)|\?|か[、とどは]|ようなら|×)']
hint_of_definition: ['明瞭|鮮明|明確|ぼやけ|くっきり']
hint_of_an_outline: ['不整|平滑|いびつ|滑らか|不規則']
