"""Ranked play as the page sees it: the account, the deal, and the verdict."""
