"""The pages that links in our mail lead to. Only a POST changes anything."""
