"""Learns to clear lines in a few seconds, by the cross-entropy method.

An agent is five weights, and makes the placement whose board they rate highest. Each generation plays a game
for each of 40 agents, and the next is drawn from around the best of them.
"""

import gymnasium
import numpy as np

AGENTS, ELITE, PIECES = 40, 8, 150
FEATURES = ["total height", "highest column", "holes", "bumpiness", "lines"]


def features(boards, lines):
    heights = np.maximum.accumulate(boards, axis=1).sum(axis=1, dtype=int)
    holes = heights.sum(axis=1) - boards.sum(axis=(1, 2), dtype=int)
    bumpiness = abs(np.diff(heights)).sum(axis=1)
    return np.stack([heights.sum(axis=1), heights.max(axis=1), holes, bumpiness, lines], axis=1)


def play(envs, weights, seed):
    """The lines that each agent clears in one game."""
    observations, _ = envs.reset(seed=seed)
    lines, playing = np.zeros(AGENTS), np.ones(AGENTS, bool)
    for _ in range(PIECES):
        legal = agent, _ = observations["action_mask"].nonzero()
        seen = features(observations["afterstates"][legal], observations["lines"][legal])
        values = np.full(observations["action_mask"].shape, -np.inf)
        values[legal] = (seen * weights[agent]).sum(axis=1)
        observations, rewards, terminated, truncated, _ = envs.step(values.argmax(axis=1))
        lines += rewards * playing
        playing &= ~(terminated | truncated)
    return lines


def learn(generations=6, seed=0):
    """Yields each generation's mean lines, and the weights that it leads to."""
    envs = gymnasium.make_vec(
        "stackwell:Stackwell-v0", AGENTS, rules="nes", actions="placement", reward="lines"
    )
    rng, mean, spread = np.random.default_rng(seed), np.zeros(len(FEATURES)), np.ones(len(FEATURES))
    for _ in range(generations):
        weights = rng.normal(mean, spread, (AGENTS, len(FEATURES)))
        lines = play(envs, weights, seed=int(rng.integers(2**31)))
        elite = weights[np.argsort(-lines, kind="stable")[:ELITE]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.05
        yield lines.mean(), mean


if __name__ == "__main__":
    for generation, (lines, weights) in enumerate(learn(), 1):
        named = ", ".join(f"{name} {weight:+.2f}" for name, weight in zip(FEATURES, weights, strict=True))
        print(f"generation {generation}: {lines:4.1f} lines of {PIECES * 4 // 10}; {named}")
