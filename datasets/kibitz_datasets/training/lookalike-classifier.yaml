# The layers of the finder, whose weights the shipped network began from.
nc: 1
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 1, Conv, [48, 3, 1]] # 3: stride 8
  - [-1, 1, Conv, [80, 3, 2]]
  - [-1, 1, Conv, [80, 3, 1]] # 5: stride 16
  - [-1, 1, Conv, [112, 3, 2]]
  - [-1, 1, Bottleneck, [112]] # 7: stride 32
head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 5], 1, Concat, [1]]
  - [-1, 1, Conv, [80, 1, 1]]
  - [-1, 1, Conv, [80, 3, 1]]
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [48, 1, 1]]
  - [-1, 1, Conv, [64, 3, 1]]
  - [-1, 1, nn.Conv2d, [64, 1, 1]] # the log odds that a lookalike shows, at stride 8
