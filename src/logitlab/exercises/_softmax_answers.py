"""The functions of the lesson ``softmax``: each right one, then its wrong ones."""

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Array
from logitlab.likelihood import with_ones
from logitlab.multiclass import softmax

Labels = NDArray[np.int64]


def mean_loss(scores: Array, y: Labels) -> float:
    shifted = scores - scores.max(axis=1, keepdims=True)
    log_totals = np.log(np.exp(shifted).sum(axis=1))
    return np.mean(log_totals - shifted[np.arange(len(y)), y])


def unshifted(scores: Array, y: Labels) -> float:
    return np.mean(np.log(np.exp(scores).sum(axis=1)) - scores[np.arange(len(y)), y])


def log_of_probability(scores: Array, y: Labels) -> float:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return -np.mean(np.log(powers[np.arange(len(y)), y] / powers.sum(axis=1)))


def shifted_by_true_score(scores: Array, y: Labels) -> float:
    shifted = scores - scores[np.arange(len(y)), y][:, None]
    return np.mean(np.log(np.exp(shifted).sum(axis=1)))


def shifted_by_mean(scores: Array, y: Labels) -> float:
    shifted = scores - scores.mean(axis=1, keepdims=True)
    return np.mean(np.log(np.exp(shifted).sum(axis=1)) - shifted[np.arange(len(y)), y])


def one_shift_for_all(scores: Array, y: Labels) -> float:
    shifted = scores - scores.max()
    return np.mean(np.log(np.exp(shifted).sum(axis=1)) - shifted[np.arange(len(y)), y])


def summed_loss(scores: Array, y: Labels) -> float:
    return np.sum(np.logaddexp.reduce(scores, axis=1) - scores[np.arange(len(y)), y])


def every_label_for_every_row(scores: Array, y: Labels) -> float:
    return np.mean(np.logaddexp.reduce(scores, axis=1) - scores[:, y])


def half_shifted(scores: Array, y: Labels) -> float:
    shifted = scores - scores.max(axis=1, keepdims=True)
    return np.mean(np.log(np.exp(shifted).sum(axis=1)) - scores[np.arange(len(y)), y])


def gradient(W: Array, X: Array, y: Labels) -> Array:
    one_hot = np.eye(len(W))[y]
    residuals = one_hot - softmax(with_ones(X) @ W.T)
    return residuals.T @ with_ones(X)


def gradient_of_loss(W: Array, X: Array, y: Labels) -> Array:
    return (softmax(with_ones(X) @ W.T) - np.eye(len(W))[y]).T @ with_ones(X)


def mean_gradient(W: Array, X: Array, y: Labels) -> Array:
    return (np.eye(len(W))[y] - softmax(with_ones(X) @ W.T)).T @ with_ones(X) / len(y)


def labels_as_numbers(W: Array, X: Array, y: Labels) -> Array:
    return (y[:, None] - softmax(with_ones(X) @ W.T)).T @ with_ones(X)


def softmax_over_examples(W: Array, X: Array, y: Labels) -> Array:
    return (np.eye(len(W))[y].T - softmax(W @ with_ones(X).T)) @ with_ones(X)


def true_class_only(W: Array, X: Array, y: Labels) -> Array:
    return (np.eye(len(W))[y] * (1 - softmax(with_ones(X) @ W.T))).T @ with_ones(X)


def transposed(W: Array, X: Array, y: Labels) -> Array:
    return with_ones(X).T @ (np.eye(len(W))[y] - softmax(with_ones(X) @ W.T))


def classes_from_labels(W: Array, X: Array, y: Labels) -> Array:
    return (np.eye(y.max() + 1)[y] - softmax(with_ones(X) @ W.T)).T @ with_ones(X)
