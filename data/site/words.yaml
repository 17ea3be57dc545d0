# The phrases of the site, by language. The key is the English phrase, and each {} stands for a name, a date or a number.
ar:
  Places: الأماكن
