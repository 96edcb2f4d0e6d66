"""The parts of the Reviews and Leaderboard pages."""
