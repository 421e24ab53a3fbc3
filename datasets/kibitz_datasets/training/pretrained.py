"""Starts a network's first layers from a ResNet that was trained on ImageNet."""

import torch
from torch import nn

_LAYERS = "conv1", "bn1", "relu", "maxpool", "layer1", "layer2", "layer3", "layer4"
_SPREAD = 0.226
"""The standard deviation by which the ResNet's pictures were divided."""


def load_backbone(layers: nn.Sequential, repository: str) -> None:
    """Fills a ResNet's first layers with the weights in a Hugging Face repository."""
    # Only a run that starts from no checkpoint needs these.
    from huggingface_hub import hf_hub_download
    from safetensors.torch import load_file

    weights = load_file(hf_hub_download(repository, "model.safetensors"))
    # Ours take blue first. The batch norm that follows soon learns that they are not centred.
    weights["conv1.weight"] = torch.flip(weights["conv1.weight"], [1]) / _SPREAD
    named = nn.ModuleDict(zip(_LAYERS, layers, strict=False))
    named.load_state_dict({key: weights[key] for key in named.state_dict()})
