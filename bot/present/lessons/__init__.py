"""The /bayes lessons in words. Their charts are in `pictures`."""
