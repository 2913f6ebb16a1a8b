"""A module for each format, with `resembles` and `parse`. A set of games has `files` instead."""
