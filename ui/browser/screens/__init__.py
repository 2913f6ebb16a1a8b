"""The dialogs, one to a module, each imported when it is first opened."""
