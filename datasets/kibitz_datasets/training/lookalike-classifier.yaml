# A network of the finder's size cannot learn to tell packaging from a card on a mat.
nc: 1
activation: torch.nn.ReLU()
pretrained: timm/resnet18.a1_in1k
backbone:
  - [-1, 1, TorchVision, [256, resnet18, null, True, 3]] # its first three stages, to stride 16
head:
  - [-1, 1, Conv, [64, 3, 1]]
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [-1, 1, Conv, [16, 3, 1]]
  - [-1, 1, nn.Conv2d, [16, 1, 1]] # the log odds that a lookalike shows, at stride 8
