"""A simulation in a real side process, with the line that says how far it has got."""

import pytest

from bot.commands.rules_and_odds import simulate

pytestmark = pytest.mark.simcord(shard_count=1, settle_timeout=60)


@pytest.mark.parametrize("slash", [False, True])
async def test_progress_is_shown_and_then_gives_way_to_the_answer(scene, monkeypatch, slash):
    asked = simulate.in_side_process
    # Each job then makes one fight.
    monkeypatch.setattr(
        simulate,
        "in_side_process",
        lambda work, trial, numbers, left, progress: asked(work, trial, numbers[:1], left, progress=progress),
    )
    for line in ('!char Val hp=200 ac=40 attack="greataxe +30 (1d12+30)"', "!add goblin"):
        await scene.gm.send(scene.channel, line)
    if slash:
        await scene.gm.slash(scene.channel, "referee simulate", fights=3)
    else:
        await scene.gm.send(scene.channel, "!simulate 3")
    sent = [each.json for each in scene.env.http_requests if isinstance(each.json, dict)]
    assert "Simulating: 1 of 3 fights…" in [each.get("content") for each in sent]
    assert "The party wins 100%" in str(sent[-1])
    assert not any("Simulating" in (message.content or "") for message in scene.channel.history())
