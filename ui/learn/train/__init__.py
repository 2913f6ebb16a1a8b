"""The course and the drills: choosing exercises, responding to answers, and tracking progress."""
