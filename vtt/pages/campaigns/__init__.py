"""The front page, a campaign's tabs, and the pages under a seat's link."""
