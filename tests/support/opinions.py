"""A scripted model that judges, matches and gives its opinion of a card."""

import re

MISTAKE = {"verdict": "mistake", "diagnosis": "It does not look first."}
RULE = {"file": "AGENTS.md", "old_text": "", "new_text": "Give the whole list."}


def answer(model, opinion=MISTAKE, *, judge=lambda data: [], same_as=lambda data: None):
    def reply(messages):
        data = messages[-1]["content"]
        if "<log>" in data:
            return {"findings": judge(data)}
        if "<new>" in data:
            new = re.findall(r"^(\w{5}) ", data.partition("<new>")[2], re.MULTILINE)
            return {"matches": [{"new": name, "same_as": same_as(data)} for name in new]}
        return opinion(data) if callable(opinion) else opinion

    model.answer = reply


def citing(quote, **fields):
    def judge(data):
        cited = [{"id": name, "quote": quote} for name in re.findall(rf"(e\d+) .*{re.escape(quote)}", data)]
        return [{"pattern": "habit", "title": "Has a habit", "evidence": cited} | fields]

    return judge


def asked(model):
    return [request.prompt for request in model.requests if "Pattern: " in request.prompt]
