"""What every feature needs and none owns."""
