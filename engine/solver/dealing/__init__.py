"""No-guess boards, their grades, and the daily board."""
