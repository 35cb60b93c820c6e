"""Train the network that reads pictures, on generated pictures alone.

    python training/train.py NETWORK.onnx MINUTES

If the file exists, training goes on from it. It needs `pip install torch onnx`, and Debian's
fonts-dejavu-core, fonts-liberation and fonts-noto-color-emoji.
"""

import copy
import itertools
import sys
import time
import zlib
from collections import deque
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from dice import chance, pick, rng, seed, whole
from samples import make_sample
from torch import nn
from torch.nn import functional

from wayout.pictures.network import STRIDE, USUAL_CORRIDOR

WIDTHS = 24, 40, 64, 96, 112  # channels, from half the resolution down to 1/32
BATCHES = (128, 16), (160, 11), (160, 11), (192, 8), (192, 8), (256, 4)  # side and count of crops
POOL, FRESH = 1500, 2  # samples to crop from, and how many are replaced at each step
RATE = 0.006
FURTHER = 2 / 3  # the share of that rate at which a saved network is trained on
COOLING = 0.7  # the last share of the time, over which the rate falls to nothing


def convolution(inputs, outputs, size=3, stride=1):
    layer = nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Sequential):
    def forward(self, planes):
        return planes + super().forward(planes)


class UNet(nn.Module):
    """From red, green, blue and 'within the picture' to the planes of `wayout.pictures.network`."""

    def __init__(self):
        super().__init__()
        self.down = nn.ModuleList(
            nn.Sequential(
                convolution(above, width, 4 if level == 0 else 3, stride=2),
                *(Residual(convolution(width, width)) for _ in range(1 if level < 2 else 2)),
            )
            for level, (above, width) in enumerate(itertools.pairwise((4, *WIDTHS)))
        )
        self.narrow = nn.ModuleList(nn.Conv2d(b, a, 1) for a, b in itertools.pairwise(WIDTHS))
        self.up = nn.ModuleList(Residual(convolution(width, width)) for width in WIDTHS[:-1])
        self.out = nn.ConvTranspose2d(WIDTHS[0], 7, 2, stride=2)
        nn.init.normal_(self.out.weight, std=0.02)
        self.out.bias.data = torch.tensor([0, 0, 0, -4, -4, 0, 0.0])

    def forward(self, planes):
        levels = []
        for down in self.down:
            levels.append(planes := down(planes))
        for level in reversed(range(len(self.up))):
            coarse = functional.interpolate(self.narrow[level](planes), scale_factor=2.0)
            planes = self.up[level](levels[level] + coarse)
        return self.out(planes)


def cropped(sample, side):
    """A square of the input and labels, often around a door or a mark, turned and mirrored."""
    both = np.dstack([sample.planes, sample.labels])
    lack = np.maximum(side - np.array(both.shape[:2]), 0)
    both = np.pad(both, ((0, lack[0]), (0, lack[1]), (0, 0)))
    both[..., :3][both[..., 3] == 0] = 128
    ends = np.argwhere(both[::3, ::3, pick(6, 7)] > 127) * 3
    room = np.array(both.shape[:2]) - side
    if len(ends) and chance(0.5):
        corner = np.clip(ends[whole(0, len(ends) - 1)] - rng.integers(24, side - 24, 2), 0, room)
    else:
        corner = np.clip(rng.integers(-20, room + 21), 0, room)
    crop = both[corner[0] : corner[0] + side, corner[1] : corner[1] + side]
    return np.rot90(crop, whole(0, 3))[:: pick(1, -1)]


def loss_of(answers, labels, samples):
    floor, wall, door, mark, either = labels.unbind(1)
    corridor = torch.tensor([one.corridor for one in samples], dtype=torch.float32)[:, None, None]
    upright = torch.tensor([float(one.is_upright) for one in samples])[:, None, None]
    inside = (floor + wall).clamp(max=1)

    odds = answers[:, :3].log_softmax(1)
    exact = -(floor * odds[:, 1] + wall * odds[:, 2])
    loose = -inside * torch.logaddexp(odds[:, 1], odds[:, 2])
    # One wrong pixel in a wall's middle opens it, while its edge is a matter of taste.
    sure = 0.25 + (floor - wall).abs() ** 2 * (0.75 + wall)
    near_end = functional.max_pool2d(torch.maximum(door, mark)[:, None], 4)
    near_end = functional.interpolate(functional.max_pool2d(near_end, 3, 1, 1), scale_factor=4.0)
    kinds = torch.lerp(exact * sure, loose, either) - (1 - inside) * odds[:, 0]
    kinds = kinds * (1 + 2 * near_end[:, 0])

    def flag(plane, truth, weight):
        return functional.binary_cross_entropy_with_logits(
            answers[:, plane], truth, reduction="none", pos_weight=torch.tensor(weight)
        )

    # A cell, a door or a mark should count about the same however many pixels it has.
    fineness = (USUAL_CORRIDOR / corridor).clamp(max=1.5)
    kinds = kinds * fineness.clamp(max=1)
    ends = (2 * flag(3, door, 2.0) + flag(4, mark, 1.5)) * 3 * fineness**1.5
    size = (answers[:, 6] - torch.log2(corridor / USUAL_CORRIDOR)).abs() * inside
    parts = (
        kinds * upright,
        ends * upright,
        0.25 * flag(5, inside * upright, 1.0),
        0.06 * size * upright,
    )
    return torch.stack([part.mean() for part in parts])


class Muon(torch.optim.Optimizer):
    """Momentum, made orthogonal by Newton-Schulz iteration. PyTorch's own takes no filters."""

    def __init__(self, filters):
        super().__init__(filters, {"lr": RATE})

    @torch.no_grad()
    def step(self):
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            move = weight.grad.lerp(momentum.lerp_(weight.grad, 0.07), 0.93).flatten(1)
            move = move / (move.norm() + 1e-9)
            for _ in range(5):
                gram = move @ move.T
                move = 3.4445 * move + (-4.775 * gram + 2.0315 * gram @ gram) @ move
            weight.mul_(1 - 0.04 * group["lr"]).sub_(move.view(weight.shape), alpha=group["lr"])


def export(network, path):
    """Save the network for OpenCV, with its weights in 16 bits."""
    sides = {2: "rows", 3: "cols"}
    torch.onnx.export(
        copy.deepcopy(network).eval(), (torch.zeros(1, 4, 2 * STRIDE, 2 * STRIDE),), path,
        input_names=["in"], output_names=["out"], dynamic_axes={"in": sides, "out": sides},
        opset_version=13, dynamo=False,
    )  # fmt: skip
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        if len(tensor.dims) == 4:
            half = onnx.numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(onnx.numpy_helper.from_array(half, tensor.name))
    onnx.save(model, path)


@torch.no_grad()
def load(network, path, planes):
    """Undo `export`. It folds each normalisation into its filter; a batch of planes parts them."""
    model = onnx.load(path).graph
    arrays = {one.name: onnx.numpy_helper.to_array(one) for one in model.initializer}
    saved = (node.input[1:] for node in model.node if node.op_type.startswith("Conv"))
    modules = list(network.modules())

    def restore(layer, inputs):
        weight, bias = (torch.tensor(arrays[name]).float() for name in next(saved))
        if layer.bias is not None:
            layer.weight.copy_(weight), layer.bias.copy_(bias)
            return
        norm = modules[modules.index(layer) + 1]
        outputs = functional.conv2d(inputs[0], weight, None, layer.stride, layer.padding)
        norm.weight.copy_(outputs.std((0, 2, 3))), norm.bias.copy_(outputs.mean((0, 2, 3)) + bias)
        layer.weight.copy_(functional.normalize(weight.flatten(1)).view(weight.shape) * 1.5)

    layers = [one for one in modules if isinstance(one, nn.Conv2d | nn.ConvTranspose2d)]
    hooks = [layer.register_forward_pre_hook(restore) for layer in layers]
    network(planes)
    for hook in hooks:
        hook.remove()


def blend(path, before):
    """Average the weights with the earlier ones. The mean does better on real pictures."""
    model = onnx.load(path)
    for tensor, other in zip(model.graph.initializer, before.graph.initializer, strict=True):
        new, old = map(onnx.numpy_helper.to_array, (tensor, other))
        tensor.CopyFrom(onnx.numpy_helper.from_array(new / 2 + old / 2, tensor.name))
    onnx.save(model, path)


def batch_of(pool, side, count):
    """Samples, with the input and the labels of a crop from each."""
    samples = [pool[n] for n in rng.integers(len(pool), size=count)]
    batch = torch.from_numpy(np.stack([cropped(one, side) for one in samples]))
    batch = batch.permute(0, 3, 1, 2) / 255
    return samples, batch[:, :4] * 2 - 1, batch[:, 4:]


def train(path, minutes):
    seed(zlib.crc32(path.read_bytes()) if path.exists() else 0)  # each run sees new pictures
    pool, losses = deque((make_sample() for _ in range(POOL // 4)), POOL), []
    network = UNet().to(memory_format=torch.channels_last)
    if before := path.exists() and onnx.load(path):
        load(network, path, batch_of(pool, 160, 96)[1])
    average = torch.optim.swa_utils.AveragedModel(
        network, multi_avg_fn=torch.optim.swa_utils.get_ema_multi_avg_fn(0.99), use_buffers=True
    )
    filters = {p for p in network.parameters() if p.ndim == 4 and p is not network.out.weight}
    muon = Muon([p for p in network.parameters() if p in filters])
    adam = torch.optim.AdamW([p for p in network.parameters() if p not in filters], weight_decay=0)
    end = time.monotonic() + 60 * minutes
    for step in itertools.count(1):
        left = (end - time.monotonic()) / (60 * minutes)
        if left <= 0:
            break
        rate = RATE * (FURTHER if before else 1) * min(step / 50, 1, left / COOLING)
        muon.param_groups[0]["lr"], adam.param_groups[0]["lr"] = rate, rate / 2
        pool.extend(make_sample() for _ in range(FRESH))
        samples, planes, labels = batch_of(pool, *pick(*BATCHES))
        loss = loss_of(network(planes), labels, samples)
        network.zero_grad()
        loss.sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        muon.step()
        adam.step()
        average.update_parameters(network)
        losses.append(loss.detach())
        if step % 100 == 0:
            print(step, torch.stack(losses).mean(0).numpy().round(4), flush=True)
            losses.clear()
            export(average.module, path)
    export(average.module, path)
    if before:
        blend(path, before)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    torch.backends.mkldnn.enabled = False  # slower than the plain kernels, for so few channels
    train(Path(sys.argv[1]), float(sys.argv[2]))
