"""From reports to labels: `ja` reads Japanese, and `en` English."""
