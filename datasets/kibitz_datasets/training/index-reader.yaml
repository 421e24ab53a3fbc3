nc: 1
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 1, Conv, [48, 3, 1]]
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 1, Conv, [96, 3, 1]]
  - [-1, 1, Conv, [128, 3, 2]]
head:
  - [-1, 1, Conv, [192, 3, 1, 0]] # spans the whole crop
  - [-1, 1, nn.Conv2d, [192, 50, 1]] # the outputs of kibitz_vision.recognition.classes
