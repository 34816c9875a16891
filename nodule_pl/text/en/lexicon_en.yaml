# The English terms that the rules know, as plain words. They are model-written.
#
# To change a list, copy it into a file of your own, and name that with text.lexicon=. Your list
# replaces this one, unless it includes its own name in braces: cavity_terms: ['{cavity_terms}', hole]
# Terms match whole words, in any letter case, with a hyphen or a space. A word of four letters or
# more also matches its regular plural. A * stands for any letters, as in spicul*.

blurred: [indistinct, unclear, blurred, blurry, hazy, fuzzy, vague, unsharp, obscure, faint]
