"""Ranked play as the page sees it: the account, the deal, the outbox and the verdict."""
