# Two pages
train: images
nc: 3
names:
  0: title
  1: no
  2: Küche
# The end
val: images
