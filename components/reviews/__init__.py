"""The parts of the Compare and Leaderboard pages."""
