"""What can be learned from games that have been played."""
