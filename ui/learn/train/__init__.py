"""The course and the drills: what to ask next, how an answer is met, and what it all comes to."""
