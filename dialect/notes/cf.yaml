ops:
  - names: [cf.br]
    example: |-
      cf.br ^loop(%next : index)
      ^loop(%i: index):

  - names: [cf.cond_br]
    example: |-
      cf.cond_br %is_done, ^exit, ^loop(%next : index)
      ^loop(%i: index):
      ^exit:
