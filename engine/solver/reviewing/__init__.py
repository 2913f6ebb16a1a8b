"""Why a game was lost, and its mistakes. The name `review` is taken by the function."""
