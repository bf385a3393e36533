"""Words and the chart for /course, /need and the semester on /me."""
