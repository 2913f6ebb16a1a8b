"""What the finished games add up to: figures, streaks and the daily calendar."""
