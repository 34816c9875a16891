# Words that raise a doubt, where the label that they hint at was not read.

hint_of_a_margin: ['{margin}|shape\w*|surface|defined|demarcat\w+|delimit\w+|limit(?:s|ed)|rim|strands?']
hint_of_indentation: ['(?:retract|pull|drag|draw|tether|tug|tract|tent|dimpl|depress|stretch)\w*|tails?']
hint_of_air: ['air|gas|\w*lucen\w+|bubbl\w+|hollow\w*|vacuol\w+|bronchiol\w+|cystic|thick wall\w*']
hint_of_an_opacity: ['hazy|haze|faint|halo|components?|mixed|hyperdense|(?:high|higher) (?:density|attenuation)']
hint_of_a_denial_before: ['(?:no|not|without|neither|nor|if|whether|possibl[ey]|may|formerly)(?: \w+){0,6} $']
hint_of_a_denial_after: ['(?:[ :]+\w+){0,3}?[ :(]+(?:not|no(?= ?$)|cannot|absent|negative|unlikely|doubtful|-)|\?']
hint_of_definition: ['(?:in)?distinct\w*|sharp\w*|defined|demarcat\w+|circumscribed|blurr\w+|fuzzy']
hint_of_an_outline: ['irregular\w*|uneven|smooth\w*|regular']
