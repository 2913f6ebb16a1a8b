"""The coach, the review, How to Play and a newcomer's cards."""
