"""What every kind of run shares: its identity, its folder, and its tracking."""
