"""From a raw mail to what its sender typed, or to a bounce's verdict. No database and no clock."""
