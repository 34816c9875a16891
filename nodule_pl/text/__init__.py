"""From reports to labels. `reading` is the one reader, to which `ja` and `en` add a language."""
