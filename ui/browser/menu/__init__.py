"""The menu, Settings, Install and About."""
