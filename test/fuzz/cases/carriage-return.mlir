a.b 
  a.c
