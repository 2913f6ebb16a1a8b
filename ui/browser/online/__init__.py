"""Accounts, leaderboards, the outbox and moderation."""
