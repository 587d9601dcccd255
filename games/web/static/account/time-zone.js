// Deadlines are shown in the player's time zone, and the browser knows which that is.
document.querySelector("input[name=time_zone]").value =
  Intl.DateTimeFormat().resolvedOptions().timeZone;
