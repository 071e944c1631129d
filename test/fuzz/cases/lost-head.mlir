!`
Z.p`
Z