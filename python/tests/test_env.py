import copy
import multiprocessing
import pickle
import runpy
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from conftest import ROOT, WITH_PIECES
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

import stackwell
from stackwell import Bot, Button, Game, RulesError

ENV = "stackwell:Stackwell-v0"


@pytest.mark.parametrize(
    ("rules", "actions"),
    [(rules, "frame") for rules in stackwell.presets()] + [(rules, "placement") for rules in WITH_PIECES],
)
def test_gymnasiums_checker_has_no_complaint(rules, actions):
    env = gymnasium.make(ENV, rules=rules, actions=actions, render_mode="rgb_array")
    check_env(env.unwrapped)
    env.reset(seed=0)
    env.action_space.seed(0)
    for _ in range(30):
        assert env.step(env.action_space.sample())[0] in env.observation_space


def test_it_is_made_with_no_import(tmp_path):
    program = f"import gymnasium; gymnasium.make('{ENV}', rules='nes').reset()"
    subprocess.run([sys.executable, "-W", "error", "-c", program], cwd=tmp_path, check=True)


def suits(mode):
    for rules in ["modern", "nes", "pairs", "capsules", "triples", "swap", "grab", "tap", "lj65-center"]:
        try:
            return stackwell.Rules(rules, mode=mode)
        except RulesError:
            continue
    raise AssertionError(f"no rules suit {mode}")


@pytest.mark.parametrize("rules", stackwell.presets() + [suits(mode) for mode in stackwell.modes()], ids=str)
def test_a_frames_observation_is_the_games(rules):
    env = gymnasium.make(ENV, rules=rules, frame_skip=2).unwrapped
    env.reset(seed=4)
    game = Game(rules, seed=4)
    names = {name: number for number, name in enumerate(game.rules.pieces, 1)}
    for action in np.random.default_rng(0).integers(env.action_space.n, size=400):
        seen, reward, terminated, _, info = env.step(action)
        assert reward == game.step(env.buttons[action], frames=2).points
        assert (terminated, info["frame"], info["score"]) == (game.over, game.frame, game.score)
        assert np.array_equal(seen["board"], game.board)
        cells = [cell for cell in game.active.cells if cell[0] >= 0] if game.active else game.cursor
        assert list(map(tuple, np.argwhere(seen["active"]).tolist())) == cells
        counters = [game.level, game.combo, game.back_to_back, game.can_hold, game.garbage]
        assert seen["counters"][:5].tolist() == counters
        if names and "colours" not in seen:
            queue = [names.get(name, 0) for name in [game.piece, game.hold, *game.queue]]
            assert seen["queue"][: len(queue)].tolist() == queue


@pytest.mark.parametrize("mode", stackwell.modes())
def test_every_mode_is_played_by_placement(mode):
    rules = suits(mode)
    envs = gymnasium.make_vec(ENV, 2, rules=rules, actions="placement" if rules.pieces else "frame")
    envs.reset(seed=0)
    envs.action_space.seed(0)
    pieces = 0
    for _ in range(40):
        seen, _, _, truncated, info = envs.step(envs.action_space.sample())
        assert seen in envs.observation_space
        assert not truncated.any()
        pieces += info["pieces"].sum()
    assert pieces > 0


@pytest.mark.parametrize("rules", ["nes", "modern", "pairs"])
def test_each_placement_has_an_action_with_its_board(rules):
    env = gymnasium.make(ENV, rules=rules, actions="placement", reward="lines").unwrapped
    (seen, _), bot = env.reset(seed=1), Bot(nodes=50)
    for _ in range(30):
        placements = env.game.placements()
        actions = [env.action_for(placement) for placement in placements]
        assert sorted(actions) == np.flatnonzero(seen["action_mask"]).tolist()
        assert np.array_equal(env.action_masks(), seen["action_mask"])
        assert np.array_equal(seen["afterstates"][actions], placements.boards)
        action, before = env.action_for(bot.rank(env.game)[0][0]), seen
        seen, reward, *_ = env.step(action)
        assert np.array_equal(seen["board"], before["afterstates"][action])
        assert reward == before["lines"][action]
    assert env.game.replay().game().digest == env.game.digest


def test_an_action_is_a_facing_and_a_column():
    env = gymnasium.make(ENV, rules="nes", actions="placement", queue="II", afterstates=False)
    seen, _ = env.reset(seed=0)
    assert np.flatnonzero(seen["action_mask"]).tolist() == [*range(7), *range(10, 20)]
    assert "afterstates" not in seen
    assert np.argwhere(env.step(19)[0]["board"])[:, 1].tolist() == [9] * 4
    assert env.step(59)[0]["board"][-1].tolist() == [0, 0, 0, 1, 1, 1, 1, 0, 0, 1], (
        "a masked action drops the piece"
    )


@pytest.mark.parametrize(
    ("actions", "count", "steps"), [("frame", 3, 400), ("frame", 520, 6), ("placement", 12, 50)]
)
def test_the_vector_is_the_same_as_gymnasiums(actions, count, steps):
    arguments = {"rules": "modern", "actions": actions, "max_episode_steps": steps // 3}
    native = gymnasium.make_vec(ENV, count, threads=3, **arguments)
    plain = gymnasium.make_vec(ENV, count, vectorization_mode="sync", **arguments)
    assert isinstance(native, stackwell.StackwellVectorEnv)
    assert native.observation_space == plain.observation_space
    assert data_equivalence(native.reset(seed=7), plain.reset(seed=7), exact=True)
    native.action_space.seed(0)
    ends = 0
    for _ in range(steps):
        action = native.action_space.sample()
        step = native.step(action)
        assert data_equivalence(step, plain.step(action), exact=True)
        ends += (step[2] | step[3]).sum()
    assert ends >= count


def test_a_reset_mask_leaves_the_others():
    envs = gymnasium.make_vec(ENV, 2, actions="placement")
    envs.reset(seed=[1, 2])
    before = envs.step([0, 0])[0]
    seen, info = envs.reset(options={"reset_mask": np.array([True, False])})
    assert info["pieces"].tolist() == [0, 1]
    assert np.array_equal(seen["afterstates"][1], before["afterstates"][1])


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("actions", ["frame", "placement"])
def test_a_copy_goes_on_in_the_same_way(clone, actions):
    envs = gymnasium.make_vec(ENV, 2, actions=actions, max_episode_steps=7)
    envs.reset(seed=0)
    envs.step([1, 4])
    other = clone(envs)
    for _ in range(20):
        assert data_equivalence(envs.step([4, 2]), other.step([4, 2]), exact=True)


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")
def test_a_fork_can_step_its_parents_environments():
    envs = gymnasium.make_vec(ENV, 16, actions="placement", threads=2)
    envs.reset(seed=0)
    child = multiprocessing.get_context("fork").Process(target=envs.step, args=([0] * 16,), daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_rendering_shows_the_piece():
    env = gymnasium.make(
        ENV, rules="modern", queue="O", buttons=[Button.UP | Button.LEFT], render_mode="rgb_array"
    )
    env.reset(seed=0)
    before = env.render()
    env.step(0)
    bottom_of_column_3 = (-16, 96 + 3 * 16 + 8)
    assert before[bottom_of_column_3].max() < 50 < env.render()[bottom_of_column_3].max()
    envs = gymnasium.make_vec(ENV, 2, rules="nes", render_mode="ansi")
    envs.reset(seed=0)
    assert envs.render() == tuple(f"{Game('nes', seed=seed)}\n" for seed in [0, 1])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"actions": "keys"}, '"frame", "placement"'),
        ({"reward": "fun"}, '"score", "lines"'),
        ({"frame_skip": 0}, "`frame_skip` must be from 1"),
        ({"buttons": []}, "must not be empty"),
        ({"actions": "placement", "frame_skip": 2}, 'need actions="frame"'),
        ({"actions": "placement", "rules": "swap"}, "step it by frame"),
        ({"render_mode": "human"}, "`render_mode` must be"),
        ({"threads": 0}, "`threads` must be from 1"),
        ({"num_envs": 0}, "`num_envs` must be from 1"),
    ],
)
def test_a_bad_argument_says_what_is_wrong(arguments, words):
    with pytest.raises(ValueError, match=words):
        stackwell.StackwellVectorEnv(**arguments)


def test_a_bad_action_steps_no_game():
    envs = gymnasium.make_vec(ENV, 2)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    envs.reset()
    for actions in [[0], [0, 99], [0, -1], [0.5, 0], [[0, 0]]]:
        with pytest.raises(ValueError, match="action"):
            envs.step(actions)
    assert envs.game(0).frame == 0


def test_the_example_learns():
    learn = runpy.run_path(str(ROOT / "python/examples/learn.py"))["learn"]
    lines = [lines for lines, _ in learn(generations=5)]
    assert lines[0] < 15
    assert lines[-1] > 45
