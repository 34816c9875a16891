"""From a Japanese report to the 16 report labels."""
