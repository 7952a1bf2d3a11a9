"""Steps a second of `deepblue.env` beside PettingZoo's chess. It needs `pip install chess pygame-ce`."""

import time
from statistics import median

import pettingzoo

import deepblue

ROUNDS, SECONDS = 5, 2


def steps_a_second(env, seed):
    """Play at random with an observation at every step, and count processor time, resets included."""
    for agent in env.possible_agents:
        env.action_space(agent).seed(seed)
    steps, start = 0, time.process_time()
    while time.process_time() - start < SECONDS:
        env.reset(seed=seed + steps)
        for agent in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            env.step(env.action_space(agent).sample(observation["action_mask"]))
            steps += 1
    return steps / (time.process_time() - start)


if __name__ == "__main__":
    envs = deepblue.env(), pettingzoo.make("aec", "classic/chess_v6")
    rounds = [[steps_a_second(env, seed) for env in envs] for seed in range(ROUNDS)]
    ours, chess = map(median, zip(*rounds, strict=True))
    ratio = median(a / b for a, b in rounds)
    print(f"{ours:,.0f} steps a second, against {chess:,.0f} for chess; the paired ratio is {ratio:.2f}")
