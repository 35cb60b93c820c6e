"""Random choices, all from one generator."""

import math

import numpy as np

rng = np.random.default_rng(0)


def seed(number):
    rng.bit_generator.state = np.random.default_rng(number).bit_generator.state


def chance(probability):
    return rng.random() < probability


def between(low, high, count=None):
    return rng.uniform(low, high, count)


def spread(low, high):
    """A size, of which each doubling is equally likely."""
    return math.exp(between(math.log(low), math.log(high)))


def whole(low, high):
    return int(rng.integers(low, high + 1))


def pick(*options):
    return options[rng.integers(len(options))]
