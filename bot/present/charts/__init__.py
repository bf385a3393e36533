"""Charts, 900 px wide. Discord shows them at about 400, so no text is smaller than 24 px."""
