from tests.store.apply.test_jobs import PROMPT, agent, at_card, only  # noqa: F401
from tests.support.jobs import write_jobs


def verdict(world):
    world.cli("analyze")
    [finding] = world.findings()
    return finding["outcome"]["verdict"]


@only("nanobot")
def test_a_fix_to_a_prompt_is_overwritten_by_an_edit_and_not_by_the_jobs_removal(world, agent):  # noqa: F811
    at_card(agent).tap("Apply")
    assert verdict(world) == "too_early"

    write_jobs("nanobot", world.home)
    assert verdict(world) == "too_early"

    agent.write(prompt=PROMPT)
    assert verdict(world) == "overwritten"
