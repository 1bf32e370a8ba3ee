"""What a lesson's games show: findings, slides and the decision log."""
