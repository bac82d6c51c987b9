from analysis.logs.agents import AGENTS


def tool_error_of(agent, call):
    """The first of the agent's tool errors that is found in the call's text."""
    return next((error for error, wording in AGENTS[agent].tool_errors.items() if wording.search(call.text)), None)
