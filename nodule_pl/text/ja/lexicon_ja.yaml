# The Japanese terms that the rules know, as plain words. They are model-written.
#
# To change a list, copy it into a file of your own, and name that with text.lexicon=. Your list
# replaces this one, unless it includes its own name in braces: cavity_terms: ['{cavity_terms}', 透亮域]
# Letter case and character width do not matter. A * stands for any Latin letters.

margin: [境界, 辺縁, 輪郭, 外縁, 周縁, margin]
