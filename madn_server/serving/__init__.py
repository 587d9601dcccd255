"""The processes behind `madn serve`."""
