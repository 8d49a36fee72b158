"""What every part needs: errors, dice, players, long work, markup, files and words."""
