"""The writes and permission checks that the API, pages, mail, jobs and admin share."""
