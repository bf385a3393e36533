"""The mathematics of the /bayes lessons."""
