"""Mouse, touch and keyboard, turned from plain samples into intents."""
